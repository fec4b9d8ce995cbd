## rules/operators.rs

edit-boundary = 第 { $line } 行用 `{ $old }` 比较，两边相等时结果就不对了。应该用 `{ $new }`。
    .hint = 想一想：比较的两边正好相等时，应该怎样？
edit-comparison = 第 { $line } 行用 `{ $old }` 比较，应该用 `{ $new }`。
    .hint = 代入出错的输入，把这个比较读一遍。该成立的时候它成立吗？
edit-arithmetic = 第 { $line } 行用 `{ $old }` 计算，应该用 `{ $new }`。
    .hint = 用出错的输入手算一遍，一次只算一个运算符。
edit-assignment-operator = 第 { $line } 行用 `{ $old }` 保存值，应该用 `{ $new }`。
    .hint = 这一行应该替换变量的值、在原值上累加，还是只查看它？
edit-backwards-assignment = 第 { $line } 行的 `{ $old }` 改错了对象。应该是 `{ $new }`。
    .hint = 赋值只会改变左边的那一个。
edit-and-or = 第 { $line } 行用 `{ $old }` 连接条件，应该用 `{ $new }`。
    .hint = 这些条件必须全部成立，还是有一个成立就够了？
edit-grouping = 第 { $line } 行中 `{ $old }` 的运算顺序不对。应该是 `{ $new }`。
    .hint = Python 先乘除后加减，先算 `and` 后算 `or`。检查一下括号。
edit-sign = 第 { $line } 行中 `{ $old }` 的正负号不对。应该是 `{ $new }`。
    .hint = 检查一下这里哪些值应该是负数。
edit-operand-order = 第 { $line } 行中 `{ $old }` 的各部分顺序反了。应该是 `{ $new }`。
    .hint = 这一行有两样东西放反了位置。
edit-extra-operand = 第 { $line } 行的 `{ $old }` 多了一部分。只要 `{ $new }` 就够了。
    .hint = 这一行有一部分是多余的，而且改变了结果。

## rules/bounds.rs

edit-off-by-one = 第 { $line } 行差了 1：`{ $old }` 应该是 `{ $new }`。
    .hint = 动手数一数第一步和最后一步。下标从 0 开始，range 和切片都不包含终点。
edit-stops-early = 第 { $line } 行早停了一步，漏掉了最后一个：`{ $old }` 应该是 `{ $new }`。
    .hint = { edit-off-by-one.hint }
edit-stops-late = 第 { $line } 行多走了一步：`{ $old }` 应该是 `{ $new }`。
    .hint = { edit-off-by-one.hint }
edit-starts-early = 第 { $line } 行早开始了一步：`{ $old }` 应该是 `{ $new }`。
    .hint = { edit-off-by-one.hint }
edit-starts-late = 第 { $line } 行晚开始了一步，漏掉了第一个：`{ $old }` 应该是 `{ $new }`。
    .hint = { edit-off-by-one.hint }
edit-range = 第 { $line } 行计数的范围不对：`{ $old }` 应该是 `{ $new }`。
    .hint = { edit-off-by-one.hint }
edit-wrong-part = 第 { $line } 行取错了部分：`{ $old }` 应该是 `{ $new }`。
    .hint = 这里真正需要的是哪些元素？按什么顺序？

## rules/literals.rs

edit-wrong-start-value = 第 { $line } 行的初始值是 `{ $old }`，应该是 `{ $new }`。
    .hint = 在累加或比较开始之前，这个变量应该是什么值？
edit-constant = 第 { $line } 行写的是 `{ $old }`，应该是 `{ $new }`。
    .hint = 这一行有一个固定的值和题目要求的不一样。
edit-extra-item = 第 { $line } 行的 `{ $old }` 里多了一个不该有的元素。应该是 `{ $new }`。
    .hint = 对照题目，逐个检查这里的元素。

## rules/names.rs

edit-variable = 第 { $line } 行用的是 `{ $old }`，应该用 `{ $new }`。
    .hint = 说一说这一行的每个名字里存的是什么。它们都是你想用的那个吗？
edit-missing-self = 第 { $line } 行用的 `{ $old }` 不属于这个对象。应该用 `{ $new }`。
    .hint = 方法里的普通变量在方法结束后就消失了。哪些东西应该属于对象？
edit-missing-global = 在这个函数里给 `{ $old }` 赋值会新建一个变量，外面的那个不会变。第 { $line } 行上方需要加上 `{ $new }`。
    .hint = 这里有两个同名的变量，一个在函数里面，一个在函数外面。
edit-shared-default = `{ $old }` 的默认值只创建一次，每次调用都共用它，所以之前放进去的内容会一直留着。第 { $line } 行上方需要加上 `{ $new }`。
    .hint = 作为默认值的列表或字典，在每次调用中都是同一个。

## rules/calls.rs

edit-wrong-function = 第 { $line } 行调用的是 `{ $old }`，应该用 `{ $new }`。
    .hint = 查一查这一行的每个函数或方法到底是做什么的。
edit-missing-call = 第 { $line } 行直接使用了 `{ $old }`，但它需要写成 `{ $new }`。
    .hint = 这一行有一个值还不是所需的形式。它现在是什么类型？应该是什么类型？
edit-extra-call = 第 { $line } 行的 `{ $old }` 改动了一个本来正确的值。只要 `{ $new }` 就够了。
    .hint = 这一行有一个调用丢掉了需要的东西。
edit-not-called = 第 { $line } 行写了 `{ $old }`，却没有调用它。需要加上括号：`{ $new }`。
    .hint = 只写出函数或方法的名字，并不会运行它。
edit-wrong-brackets = 第 { $line } 行用错了括号：`{ $old }` 应该是 `{ $new }`。
    .hint = 圆括号用来调用函数，方括号用来取元素或创建列表。
edit-arguments = 第 { $line } 行调用的是 `{ $old }`，应该是 `{ $new }`。
    .hint = 看看这个调用怎样使用传入的参数，没传的参数又会怎样。
edit-input-as-number = `input()` 得到的总是字符串，即使输入的是数字。第 { $line } 行需要转换它：`{ $new }`。
    .hint = `input()` 得到的值是什么类型？
edit-lost-order = 第 { $line } 行的 `{ $old }` 去掉了重复项，但集合也会丢掉顺序。`{ $new }` 能保留顺序。
    .hint = 集合里的元素是按什么顺序存放的？
edit-one-item-only = 第 { $line } 行只看了一个元素 `{ $old }`，应该用 `{ $new }`。
    .hint = 只看一个元素就能知道结果吗？还是要看所有元素？

## rules/conditions.rs

edit-negated-condition = 第 { $line } 行的条件写反了：`{ $old }` 应该是 `{ $new }`。
    .hint = 这个条件是不是恰好在不该成立的时候成立？
edit-incomplete-or = 第 { $line } 行的 `{ $old }` 没有拿后面的值做任何比较。应该是 `{ $new }`。
    .hint = `or` 和 `and` 的每一边都必须是一个完整的条件。
edit-empty-check = 第 { $line } 行的 `{ $old }` 不能识别所有种类的空序列，`{ $new }` 可以。
    .hint = 空列表、空元组和空字符串互不相等，也不等于 None 或 False。
edit-incomplete-condition = 第 { $line } 行的条件少了一部分：`{ $old }` 应该是 `{ $new }`。
    .hint = 有一种情况是这个条件没有考虑到的。
edit-wrong-condition = 第 { $line } 行判断的内容不对：`{ $old }` 应该是 `{ $new }`。
    .hint = 先用自己的话说出这里必须满足什么，再和条件对比。

## rules/results.rs

edit-unused-result = 第 { $line } 行算出了 `{ $old }`，却没有用上它。应该是 `{ $new }`。
    .hint = 这一行产生了一个新的值。这个值去哪儿了？
edit-returns-none = 第 { $line } 行的 `{ $old }` 直接修改列表，返回的是 None。应该是 `{ $new }`。
    .hint = `sort`、`reverse`、`append` 等方法会修改列表，但不返回任何值。
edit-returns-none-own-line = 第 { $line } 行的 `{ $old }` 直接修改列表，返回的是 None。应该把 `{ $old }` 单独写成一行，然后再用 `{ $new }`。
    .hint = { edit-returns-none.hint }
edit-prints-instead-of-returning = 第 { $line } 行打印了结果，但调用者需要的是返回值：`{ $new }`。
    .hint = 打印是把值显示给人看。怎样才能把值交回给调用这个函数的代码？
edit-returns-instead-of-printing = 第 { $line } 行返回了结果，但应该把它打印出来：`{ $new }`。
    .hint = 返回一个值并不会把它显示出来。
edit-opposite-answers = 两个答案写反了：第 { $line } 行给出的是 `{ $old }`，应该给出 `{ $new }`，另一处则正好相反。
    .hint = 跟着出错的输入走到它得到的答案。这个答案本该属于哪种情况？
edit-lost-in-swap = 第 { $line } 行覆盖了下一行还要用的值。请同时给两者赋值：`{ $new }`。
    .hint = 执行完这两行中的第一行后，原来的值还在吗？
edit-formula = 第 { $line } 行计算的是 `{ $old }`，应该是 `{ $new }`。
    .hint = 写出题目要求的公式，再和这一行对比。

## rules/flow.rs

edit-jump = 第 { $line } 行写的是 `{ $old }`，应该是 `{ $new }`。
    .hint = 到这里时，循环应该继续处理下一个元素、停下来，还是结束整个函数？
edit-keyword = 第 { $line } 行以 `{ $old }` 开头，应该用 `{ $new }`。
    .hint = 这里应该判断一次还是反复判断？是每次都判断，还是只在上面的条件都不成立时才判断？
edit-changed-while-looping = 第 { $line } 行的循环一边遍历 `{ $old }` 一边修改它，所以会跳过或重复元素。请遍历它的副本：`{ $new }`。
    .hint = 正在遍历的列表变短或变长时，循环会怎样？
edit-not-a-copy = 第 { $line } 行只是给 `{ $old }` 起了另一个名字，并没有复制，所以改一个，另一个也会变。应该用 `{ $new }`。
    .hint = `a = b` 不会复制列表。
edit-loop-source = 第 { $line } 行的循环遍历的是 `{ $old }`，应该遍历 `{ $new }`。
    .hint = 这个循环需要的是元素还是下标？按什么顺序？

## rules/placement.rs

edit-inside-loop = 第 { $line } 行的 `{ $old }` 在循环里面，但它应该等循环结束后才执行。
    .hint = 缩进决定一行代码属于哪个代码块。这一行应该执行几次？什么时候执行？
edit-indented-too-far = 第 { $line } 行的 `{ $old }` 缩进太多，所以只在一种情况下执行，而不是每种情况都执行。
    .hint = { edit-inside-loop.hint }
edit-indented-too-little = 第 { $line } 行的 `{ $old }` 缩进不够：它应该在上面的代码块里。
    .hint = { edit-inside-loop.hint }
edit-reset-in-loop = 第 { $line } 行的 `{ $old }` 每轮循环都会重新执行。它应该放在循环之前。
    .hint = { edit-inside-loop.hint }
edit-never-reset = 第 { $line } 行的 `{ $old }` 只执行一次，但它需要在每轮循环中都执行。
    .hint = { edit-inside-loop.hint }
edit-answers-early = 循环还没看完所有元素，第 { $line } 行的分支就给出了答案 `{ $old }`。它应该放在循环之后。
    .hint = 还没看完所有元素，就能知道这个答案吗？
edit-statement-order = 第 { $line } 行的 `{ $old }` 出现得太早。它应该放在 `{ $new }` 之后。
    .hint = 这里有两个步骤的顺序不对。
edit-extra-statement = 第 { $line } 行的 `{ $old }` 破坏了结果，应该删掉。
    .hint = 这里有一步是多余的，它撤销或改变了其他步骤的结果。
edit-extra-statements = 第 { $line } 行的 `{ $old }` 和它的下一行破坏了结果，应该删掉。
    .hint = { edit-extra-statement.hint }
edit-extra-condition = 第 { $line } 行的 `{ $old }` 会跳过必须执行的步骤。应该删掉这一行，保留它下面的代码。
    .hint = 真的有哪种情况需要跳过这些步骤吗？

## rules/missing.rs

edit-missing-return = 在第 { $line } 行之后，函数可能没有返回任何值就结束了，所以得到 None。需要加上 `{ $new }`。
    .hint = 跟着出错的输入走到函数末尾。它会执行到哪个 `return`？
edit-empty-argument = 函数没有处理 `{ $old }` 为空的情况。第 { $line } 行之前需要加上 `{ $new }`。
    .hint = 输入为空或最小时，这段代码会怎样？
edit-zero-argument = 函数没有处理 `{ $old }` 为 0 的情况。第 { $line } 行之前需要加上 `{ $new }`。
    .hint = { edit-empty-argument.hint }
edit-loop-never-advances = 第 { $line } 行的循环里 `{ $old }` 一直没有变。循环里需要加上 `{ $new }`。
    .hint = 要让 `while` 循环结束，条件里必须有东西在每一轮都发生变化。
edit-missing-start-value = `{ $old }` 可能还没有值就被使用了。第 { $line } 行上方需要加上 `{ $new }`。
    .hint = 有没有哪条执行路径始终没给这个变量赋值？
edit-missing-condition = 第 { $line } 行的 `{ $old }` 每次都会执行，但它应该只在 `{ $new }` 时执行。
    .hint = 这一步应该对每个元素都做，还是只对其中一部分做？
edit-missing-break = 第 { $line } 行已经找到了要找的东西，循环却还在继续。那里需要加上 `{ $new }`。
    .hint = 找到答案之后，后面几轮循环会对它做什么？
edit-missing-else-break = 第 { $line } 行的条件不成立时，什么都不会改变，循环就永远停不下来。需要加上 `{ $new }`。
    .hint = 在这个条件不成立的那一轮，循环做了什么？

## static_errors

static-python-3-spelling = 第 { $line } 行用了 `{ $name }`，在 Python 3 中应该写成 `{ $new }`。
    .hint = { static-undefined-name.hint }
static-module-not-imported = 第 { $line } 行用了 `{ $name }`，但还没有导入它。文件开头需要加上 `import { $name }`。
    .hint = { static-undefined-name.hint }
static-member-without-self = 第 { $line } 行用的 `{ $name }` 属于对象。在方法里要写成 `self.{ $name }`。
    .hint = { static-undefined-name.hint }
static-name-not-imported = 第 { $line } 行用了 `{ $name }`，它需要从 `{ $source }` 模块导入。
    .hint = { static-undefined-name.hint }
static-misspelt-name = 第 { $line } 行用的 `{ $name }` 不存在。看起来是把 `{ $meant }` 写错了。
    .hint = { static-undefined-name.hint }
static-self-not-a-parameter = 第 { $line } 行用了 `self`，但这个方法没有把 `self` 列为第一个参数。
    .hint = { static-undefined-name.hint }
static-undefined-name = 第 { $line } 行用了 `{ $name }`，但那里没有叫这个名字的东西。
    .hint = 这一行有一个名字 Python 不认识。每个名字分别是在哪里定义或导入的？
static-misspelt-module = 第 { $line } 行导入的是 `{ $name }`，但这个模块叫 `{ $meant }`。
    .hint = 仔细检查模块名的拼写。
static-misspelt-method = 第 { $line } 行用的 `.{ $name }` 不存在。看起来是把 `.{ $meant }` 写错了。
    .hint = 仔细检查方法名的拼写。
static-missing-global = 函数还没给 `{ $name }` 赋值，第 { $line } 行就修改了它。要修改函数外面的那个变量，函数里需要加上 `global { $name }`。
    .hint = { edit-missing-global.hint }
static-method-without-self = 第 { $line } 行定义的 `{ $name }` 缺少 `self`。Python 调用方法时总是先传入对象本身，所以第一个参数必须是 `self`。
    .hint = 在你写的参数之前，Python 还会给方法传入什么？
static-misspelt-special-method = 第 { $line } 行把方法命名为 `{ $name }`，所以 Python 不会调用它。应该写成 `{ $meant }`，前后各有两个下划线。
    .hint = 仔细检查方法名的拼写，数一数下划线。
static-input-as-number = `input()` 得到的总是字符串，而第 { $line } 行把它当成数字来用。第 { $input_line } 行需要转换它：`{ $new }`。
    .hint = { edit-input-as-number.hint }
static-number-added-to-text = 第 { $line } 行把数字和字符串相加，Python 不允许这样做。要先把数字转成字符串：`str({ $number })`。
    .hint = `+` 可以连接两个字符串，也可以把两个数相加，但不能一边是字符串、一边是数字。
static-text-as-number = 第 { $line } 行把字符串当成数字来计算。
    .hint = 这一行的每个值分别是什么类型？

## syntax

syntax-tabs-and-spaces = 第 { $line } 行用制表符（Tab）缩进，而其他行用的是空格。Python 不允许两者混用。
syntax-missing-indentation = 第 { $line } 行属于上一行开始的代码块，所以必须缩进。
syntax-unexpected-indentation = 第 { $line } 行比上一行缩进得更多，但上一行并没有开始一个代码块。
syntax-unmatched-indentation = 第 { $line } 行的缩进和上面任何一行都对不齐。
syntax-return-outside-function = 第 { $line } 行的 `return` 没有缩进，所以它在函数外面。
syntax-first-line-indented = 第 { $line } 行是第一行代码，不能缩进。
syntax-typographic-punctuation = 第 { $line } 行有中文输入法或文字处理软件打出的引号、标点或空格。Python 需要英文半角的符号。
syntax-python-2-print = 第 { $line } 行用的是 Python 2 的 `print`。在 Python 3 中它是函数，需要加括号。
syntax-else-if = 第 { $line } 行需要用 `elif`：Python 用它表示“else if”，而 `else` 后面不能跟条件。
syntax-missing-colon = 第 { $line } 行开始了一个代码块，所以必须以冒号（`:`）结尾。
syntax-assignment-in-condition = 第 { $line } 行用的 `=` 是赋值。要比较两个值，请写 `==`。
syntax-def-without-brackets = 第 { $line } 行定义了一个函数，函数名后面需要加括号。
syntax-misspelt-keyword = 第 { $line } 行开头的关键字拼错了。关键字要全部小写。
syntax-foreign-operator = 第 { $line } 行有一个运算符在 Python 中不是这样写的。
syntax-missing-comma = 第 { $line } 行要打印的各项之间需要加逗号。
syntax-unclosed-string = 第 { $line } 行有一个字符串没有结束：两端需要用同一种引号。
syntax-apostrophe = 第 { $line } 行的撇号让字符串提前结束了。需要在它前面加一个反斜杠。
syntax-mismatched-brackets = 第 { $line } 行的括号不匹配：每个括号都要用同一种括号来闭合。
syntax-unopened-bracket = 第 { $line } 行有一个右括号，却没有对应的左括号。
syntax-unclosed-bracket = 第 { $line } 行有一个左括号没有闭合。
