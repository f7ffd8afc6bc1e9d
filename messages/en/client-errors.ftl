### The client's errors and warnings.

## Any command

error = error: { $message }
cannot-write-output = cannot write the output: { $error }
value-language = the languages are en (English) and zh (Chinese)

## Files

save-needs-file = --save needs a file; --json prints the problem
exercise-exists = { $path } is there already, and may have been handed out; give --overwrite to replace it, or another name with --save

## The connection

not-an-address = --server: "{ $address }" is not an address such as localhost:{ $port } or https://localhost:{ $port }
token-in-the-clear = the token would travel to { $server } in the clear; name the server as https://{ $server } to use TLS, or as http://{ $server } to send it all the same
remote-server = the server at { $address }

## Requests

nothing-to-grade = nothing to grade: list the states in the order taken, or give --trace or --moves
scenario-cell-refused = { $claim }, and its { $part } is refused: { $cause }
