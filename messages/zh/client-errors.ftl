### The client's errors and warnings.

## Any command

error = 错误：{ $message }
cannot-write-output = 无法写出结果：{ $error }
value-language = 可选的语言是 en（英文）和 zh（中文）

## Files

save-needs-file = --save 需要一个文件名；要输出题目，请用 --json
exercise-exists = { $path } 已存在，可能已经发给学生；要替换它，请加 --overwrite，否则请用 --save 另取一个文件名

## The connection

not-an-address = --server：“{ $address }”不是有效的地址，应形如 localhost:{ $port } 或 https://localhost:{ $port }
token-in-the-clear = 令牌将以明文发往 { $server }；要使用 TLS，请把服务器写成 https://{ $server }；确要明文发送，请写成 http://{ $server }
remote-server = 位于 { $address } 的服务器

## Requests

nothing-to-grade = 没有可评分的答案：请按扩展顺序列出状态，或给出 --trace 或 --moves
scenario-cell-refused = { $claim }，其{ $part ->
        [start] 起点
       *[goal] 目标
    }无效：{ $cause }
