### The client's errors and warnings.

## Any command

error = 错误：{ $message }
cannot-write-output = 无法写出结果：{ $error }
value-language = 可选的语言是 en（英文）和 zh（中文）
