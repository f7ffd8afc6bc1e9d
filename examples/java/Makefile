# Builds build/route.jar from Debian's packages.

LIBRARIES := grpc-api grpc-context grpc-core grpc-netty grpc-protobuf grpc-protobuf-lite grpc-stub \
	netty-buffer netty-codec netty-codec-http netty-codec-http2 netty-common netty-handler \
	netty-handler-proxy netty-resolver netty-transport \
	error-prone-annotations geronimo-annotation-1.3-spec guava perfmark-api proto-google-common-protos protobuf
JARS := $(LIBRARIES:%=/usr/share/java/%.jar)
CLASS_PATH := build/classes:$(shell echo $(JARS) | tr ' ' :)
PROTOS := $(wildcard proto/startrace/v1/*.proto)

# Debian's jars name optional jars that need not be installed, hence -path.
build/route.jar: Route.java build/classes/startrace
	javac -Xlint:all,-path -Werror -cp $(CLASS_PATH) -d build/classes Route.java
	{ echo 'Class-Path: '; printf '  %s\n' $(JARS); } > build/manifest
	jar --create --file $@ --main-class Route --manifest build/manifest -C build/classes .

build/classes/startrace: $(PROTOS)
	rm -rf build
	mkdir -p build/generated
	protoc --proto_path=proto --plugin=protoc-gen-grpc-java=/usr/bin/grpc_java_plugin \
		--java_out=build/generated --grpc-java_out=build/generated $(PROTOS)
	javac -cp $(CLASS_PATH) -d build/classes build/generated/startrace/v1/*.java

# Google's rules only warn, so they are made errors.
.PHONY: lint
lint: build/route.jar
	sed '/"severity"/s/warning/error/' /usr/share/checkstyle/google_checks.xml > build/checks.xml
	checkstyle -c build/checks.xml Route.java
