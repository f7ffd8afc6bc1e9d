### The client's errors and warnings.

## Any command

error = 错误：{ $message }
cannot-write-output = 无法写出结果：{ $error }
value-language = 可选的语言是 en（英文）和 zh（中文）

## Files

save-needs-file = --save 需要一个文件名；要输出题目，请用 --json
exercise-exists = { $path } 已存在，可能已经发给学生；要替换它，请加 --overwrite，否则请用 --save 另取一个文件名
