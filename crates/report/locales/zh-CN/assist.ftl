asking-the-model = 正在向模型请求{ $wanted }
wanted-cases = { $target }的用例
wanted-solution = { $target }的第 { $number } 个解法
wanted-purpose = { $target }的用途
wanted-patch = { $target }的修复
note-model-not-asked = 没有向模型请求{ $wanted }：{ $why }。{ $hint }

question-purpose = 这是{ $target }的用途吗？模型的理解是：{ $sentence }
note-purpose-assumed = { $target }的用途是模型根据代码推测的：{ $sentence }
note-too-few-confirmed = 模型为{ $target }写的用例里，得到证实的太少，不足以说明它是对的。
model-test-corrected = 是测试错了，你的代码对这个输入是对的。模型认为 { $input } 的结果是 { $wrong }，但两个只根据说明写出的解法都得到 { $right }，和你的代码一样。这个测试已经改正。
property-claimed = 模型认为{ $target }满足 { $condition }。
note-property-held = 在有结果的全部 { $count } 个输入上，这一点都成立。
note-property-broken = 我找到的最小反例是 { $call }。
property-unconfirmed = 模型的说法没有得到证实。

in-the-models-words = 模型的解释：{ $mistake }
support-model = 这个修复是模型写的。它通过了所有运行到它的用例，在 { $count } 个类似的输入上也没有引起新的崩溃。
note-no-patch-accepted = 模型为{ $target }写的修复都没有被采用。最后一个被拒绝，因为{ $reason }。

refusal-lines-not-shown = 它的改动互相重叠，或者改到了没有给它看的行
refusal-control-characters = 它含有控制字符
refusal-forbidden-name = 它引入了 `{ $name }`，而这里不允许使用
refusal-changes-nothing = 它什么也没有改
refusal-changes-signature = 它增删或改动了函数签名
refusal-changes-docstring = 它改动了文档字符串
refusal-changes-test = 它改动了测试
refusal-placeholder = 它留下了占位代码
refusal-changes-comment = 它增删或改动了注释
refusal-drops-code = 它删掉了太多代码
refusal-rewrites = 它重写了代码，而不是修复
refusal-special-cases = 它对测试里的值做了特殊处理
