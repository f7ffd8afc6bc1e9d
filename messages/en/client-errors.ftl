### The client's errors and warnings.

## Any command

error = error: { $message }
cannot-write-output = cannot write the output: { $error }
value-language = the languages are en (English) and zh (Chinese)

## Files

save-needs-file = --save needs a file; --json prints the problem
exercise-exists = { $path } is there already, and may have been handed out; give --overwrite to replace it, or another name with --save
