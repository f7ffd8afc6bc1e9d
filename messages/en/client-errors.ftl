### The client's errors and warnings.

## Any command

error = error: { $message }
cannot-write-output = cannot write the output: { $error }
value-language = the languages are en (English) and zh (Chinese)
