import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.BadRequest;
import com.google.rpc.Status;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import startrace.v1.Edge;
import startrace.v1.FindPathRequest;
import startrace.v1.Graph;
import startrace.v1.PathStep;
import startrace.v1.SearchResult;
import startrace.v1.SearchServiceGrpc;

/** Finds the cheapest route over the roads in a file. */
public final class Route {
  private static final long DEADLINE_SECONDS = 15;
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  private Route() {}

  /** Exits with 0 for a route, 1 for none, and 2 for a failure. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 4) {
      System.err.println("usage: Route HOST:PORT ROADS.csv FROM TO");
      System.exit(2);
    }
    Graph graph =
        readRoads(Path.of(arguments[1])).setStart(arguments[2]).addGoals(arguments[3]).build();

    // A longer-lived program keeps one channel for all of its calls.
    ManagedChannel channel = ManagedChannelBuilder.forTarget(arguments[0]).usePlaintext().build();
    int exitCode;
    try {
      SearchResult result = findPath(channel, System.getenv("STARTRACE_TOKEN"), graph);
      System.out.println(describeResult(result));
      exitCode = result.hasPath() ? 0 : 1;
    } catch (StatusRuntimeException failure) {
      System.err.println(describeFailure(failure));
      exitCode = 2;
    } finally {
      channel.shutdownNow();
    }
    System.exit(exitCode);
  }

  /** Each line is a two-way road: one end, the other end, and the cost. */
  private static Graph.Builder readRoads(Path file) throws IOException {
    Graph.Builder graph = Graph.newBuilder().setUndirected(true);
    for (String line : Files.readAllLines(file)) {
      if (line.isBlank()) {
        continue;
      }
      String[] cells = line.strip().split("\\s*,\\s*");
      if (cells.length != 3) {
        throw new IOException(file + ": expected FROM,TO,COST but found: " + line);
      }
      double cost = Double.parseDouble(cells[2]);
      graph.addEdges(Edge.newBuilder().setSource(cells[0]).setTarget(cells[1]).setCost(cost));
    }
    return graph;
  }

  private static SearchResult findPath(ManagedChannel channel, String token, Graph graph) {
    Metadata headers = new Metadata();
    if (token != null && !token.isEmpty()) {
      headers.put(AUTHORIZATION, "Bearer " + token);
    }
    return SearchServiceGrpc.newBlockingStub(channel)
        .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers))
        // The clock starts here, so each call needs its own deadline.
        .withDeadlineAfter(DEADLINE_SECONDS, TimeUnit.SECONDS)
        .findPath(FindPathRequest.newBuilder().setGraph(graph).build())
        .getResult();
  }

  /** "No path" and "limit reached" are results, not failures. */
  private static String describeResult(SearchResult result) {
    if (!result.hasPath()) {
      return "No route: " + result.getReason();
    }
    String places =
        result.getPath().getStepsList().stream()
            .map(PathStep::getState)
            .collect(Collectors.joining(" -> "));
    return places + " costs " + result.getPath().getCost();
  }

  /** A refused request names its field and the cause in google.rpc.BadRequest. */
  private static String describeFailure(StatusRuntimeException failure)
      throws InvalidProtocolBufferException {
    Status status = StatusProto.fromStatusAndTrailers(failure.getStatus(), failure.getTrailers());
    for (Any detail : status.getDetailsList()) {
      if (detail.is(BadRequest.class)) {
        return detail.unpack(BadRequest.class).getFieldViolationsList().stream()
            .map(Route::describeViolation)
            .collect(Collectors.joining("\n"));
      }
    }
    return "Failed. " + failure.getStatus().getCode() + ": " + status.getMessage();
  }

  private static String describeViolation(BadRequest.FieldViolation violation) {
    return "Refused. Field: " + violation.getField() + ". Cause: " + violation.getDescription();
  }
}
