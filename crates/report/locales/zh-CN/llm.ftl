llm-server-at = 位于 { $address } 的服务器
llm-provider-at = 位于 { $address } 的 { $name }
llm-provider-with-address = { $name }（{ $address }）
llm-destination = { $provider }，模型 { $model }
llm-destination-cloud = { $provider }，模型 { $model }（在 Ollama 的云端运行）

## Each provider's terms

llm-terms-groq = 免费：每分钟 30 次请求、8,000 个 token，每天 1,000 次请求、200,000 个 token。
llm-terms-openrouter = 免费：每分钟 20 次请求，每天 50 次，由随机一个免费模型回答。模型的提供方可能用你发送的内容来训练。
llm-terms-gemini = 仅限 18 岁及以上。使用免费版时，Google 可能用你发送的内容来训练，也可能有人阅读这些内容。按其条款，在欧洲经济区、英国和瑞士须使用付费版。
llm-terms-ollama = 在你的电脑上运行，不需要密钥。它的云端模型会把你的代码发送到 Ollama 的服务器。
llm-terms-qwen = 按 token 收费。密钥只能用于所属地域的地址。请查看服务商的年龄规定。
llm-terms-paid = 按 token 收费。请查看服务商的年龄规定。
llm-terms-local = 在你的电脑上运行，不需要密钥。

## Where a setting or a key comes from

llm-from-origin = { $origin }：{ $main }
llm-origin-variable = { $path } 中的 { $name }
llm-origin-field = { $path } 中的 `{ $name }`
llm-origin-keyring = 系统密钥库
llm-origin-memory = 内存（TestPilot 关闭后即失效）

## Settings that were found and not used

llm-dotenv-misnamed = { $path }.txt 不会被读取。请把它改名为 .env。
llm-dotenv-unreadable = 没有读取 { $path }：{ $cause }。
llm-file-too-large = 它超过了 1 MiB
llm-dotenv-provider-ignored = 已忽略 { $origin }：文件夹里的 .env 不能决定你的代码发往哪里。要使用它，请加上 `--provider { $name }`。
llm-dotenv-address-ignored = 已忽略 { $origin }：文件夹里的 .env 不能改变你的代码发往哪里。
llm-dotenv-address-used = 按照 { $origin }，请求将发往 { $address }。
llm-dotenv-cloud-model-ignored = 已忽略 { $origin }：那个模型会把你的代码发送到 Ollama 的云端。
llm-key-comes-from-elsewhere = 没有使用 { $origin }：密钥来自 { $used }。
llm-key-is-for-another-address = 没有使用 { $origin }：它不是为 { $address } 设置的。
llm-key-unused = { $origin } 已设置，但没有使用。要使用它，请加上 `--provider { $name }`。
    .window = { $origin } 已设置，但没有使用。要使用它，请把服务商选为 { $name }。
llm-flags-unused = 离线时 --model 和 --base-url 不起作用。请用 --provider 选择服务商。
llm-not-encrypted = { $address } 没有加密：网络上的其他人能看到发送的内容。

## Bad settings

llm-unknown-provider = 没有叫 `{ $name }` 的服务商
    .hint = 请从这些里面选一个：{ $names }。
llm-offline-has-no-server = `offline` 没有服务器，也没有密钥
    .hint = 请指定一个模型服务商。
llm-bad-model-name = 这不是模型的名字
    .hint = 请填写服务商列表里的名字。
llm-bad-number = `{ $text }` 不是大于或等于 { $least } 的整数
    .hint = 请只写数字，或者不设置它。
llm-bad-proxy = `proxy` 不是网址
    .hint = 代理地址形如 http://proxy.example.edu:3128
llm-address-example = 地址形如 { $example }
llm-address-not-url = 这个地址不是网址（{ $cause }）
llm-address-needs-scheme = 地址必须以 https:// 或 http:// 开头
llm-address-has-extras = 地址里不能有用户名、密码、`?` 或 `#`
llm-address-has-no-host = 地址里没有主机名
llm-dotenv-address-conflicts = { $origin } 指向 { $address }，而你设置的是 { $own }
    .hint = 文件夹里的 .env 不能改变你的密钥或代码发往哪里。请用 --base-url 指明你要用哪一个。
llm-no-settings-folder = 没有用来保存设置的文件夹
    .hint = 请设置 TESTPILOT_HOME。
llm-settings-unwritable = 无法写入 { $path }：{ $cause }
    .hint = 请检查文件夹的权限，并确认磁盘有空间。
llm-settings-other-version = { $path } 的版本是 { $version }，而这个 TestPilot 只能读取版本 { $known }
    .hint = 请更新 TestPilot，或者删除这个文件。
llm-settings-unreadable = { $path }：{ $cause }
    .hint = 请改正这个文件，或者删除它。
llm-settings-bad-line = { $path } 第 { $line } 行：{ $cause }
    .hint = 请改正这个文件，或者删除它。

## Keys

llm-copy-key-again = 请从服务商的密钥页面重新复制密钥。
llm-key-empty = 密钥是空的
llm-key-bad-character = 密钥里有空格或不该出现的字符
llm-key-too-long = 密钥超过了 1,280 个字符
llm-no-key = 没有 { $provider } 的密钥
llm-paste-key = 请从服务商的密钥页面复制密钥，粘贴到“设置 → 语言模型”里。
llm-save-key = 请用 `{ $command }` 保存密钥。
    .window = { llm-paste-key }
llm-save-key-or-set-variable = 请用 `{ $command }` 保存密钥，或者设置 { $variable }。
    .window = { llm-paste-key }
llm-save-key-or-set-variable-and-address = 请用 `{ $command }` 保存密钥，或者设置 { $variable } 并加上 --base-url。
    .window = { llm-paste-key }
llm-set-variable = 请设置 { $variable }。
    .window = { llm-paste-key }
llm-set-variable-and-address = 请设置 { $variable } 并加上 --base-url。
    .window = { llm-paste-key }
llm-key-page = 密钥可在这里获取：{ $page }
llm-keyring-missing = 这台电脑上没有可用的系统密钥库
llm-keyring-locked = 系统密钥库已锁定，或者还没有设置
llm-keyring-not-ours = 钥匙串只允许保存该密钥的程序修改它，而 TestPilot 的应用和命令被视为两个程序
llm-remove-key-where-saved = 请在保存密钥的地方删除它，或在“钥匙串访问”中删除“TestPilot”项。
llm-keyring-failed = 系统密钥库出错：{ $cause }
llm-unlock-keyring = 请解锁系统密钥库，或者通过服务商的环境变量提供密钥。
    .window = 请解锁系统密钥库，或者在“设置 → 语言模型”里重新粘贴密钥。

## Next steps that several failures share

llm-check-address = 请检查地址。大多数地址以 /v1 结尾。
llm-send-less = 请减少一次发送的内容，或者换一个限额更高的服务商或模型。
llm-try-another-model = 请再试一次，或者用 --model 换一个模型。
    .window = 请再试一次，或者在“设置 → 语言模型”里换一个模型。
llm-choose-model = 请用 --model 选择这个服务商的一个模型。
    .window = 请在“设置 → 语言模型”里填写服务器上有的模型。
llm-choose-ollama-model = 请用 `ollama pull NAME` 下载模型，或者用 --model 从 `ollama list` 里选一个。
    .window = 请填写服务器上有的模型。Ollama 要先下载模型才能使用。

## The connection

llm-no-secure-connections = 无法建立安全连接：{ $cause }
    .hint = 请确认系统证书已经安装。
llm-request-failed = 请求失败：{ $cause }
    .hint = 请再试一次。
llm-client-crashed = 请求失败：HTTP 客户端崩溃了
    .hint = 请再试一次。
llm-unreachable = 无法连接 { $provider }：{ $cause }
llm-start-ollama = 请启动 Ollama，或者从这里安装：https://ollama.com/download
llm-start-server = 请启动服务器，并检查端口。
llm-check-connection = 请检查网络连接。如果该网络需要代理，请在 model.toml 中设置 `proxy`。`--provider offline` 两者都不需要。
    .window = 请检查网络连接。如果该网络需要代理，请在 model.toml 中设置 `proxy`。也可以在“设置 → 语言模型”中改为离线。
llm-check-proxy = 请检查 model.toml 中的 `proxy`，并确认代理正在运行。
llm-timed-out = { $provider } 在 { $seconds } 秒内没有回答
    .hint = 请换一个更快的模型，或者调大 TESTPILOT_REQUEST_TIMEOUT。
    .window-hint = 请在“设置 → 语言模型”里换一个更快的模型。
llm-connection-broke = 与 { $provider } 的连接中断了：{ $cause }
    .hint = 请稍后再试。
llm-cancelled = 请求已取消
    .hint = 重新运行即可继续。

## A provider's errors

llm-with-quote = { $main }：“{ $quote }”
llm-http-key-wanted = { $provider } 要求提供密钥（HTTP { $status }）
llm-http-key-refused = { $provider } 不接受这个密钥（HTTP { $status }）
llm-http-key-needs-workspace = { $provider } 需要属于某一个工作区的密钥（HTTP { $status }）
    .hint = 请在服务商的控制台中为某一个工作区创建密钥，并保存该密钥。
llm-http-data-policy = 按你的数据政策，{ $provider } 没有可运行该模型的主机（HTTP { $status }）
    .hint = 免费主机可能用你发送的内容训练模型。请在服务商的隐私设置中允许此项，或选择其他模型。
llm-http-region = { $provider } 不为你所在的国家或地区提供服务（HTTP { $status }）
    .hint = 请选择其他服务商，或使用本机上的模型。
llm-http-unknown-model = { $provider } 不提供这个模型（HTTP { $status }）
llm-http-quota-spent = { $provider } 说你的额度或余额已用完（HTTP { $status }）
    .hint = 请等额度恢复、充值，或者换一个服务商。`--provider offline` 不需要额度。
    .window-hint = 请等额度恢复或充值，也可以在“设置 → 语言模型”里换一个服务商或改为离线。
llm-http-rate-limited = { $provider } 正在限制你的请求（HTTP { $status }）
    .hint = 请等几分钟再试。
llm-http-too-large = { $provider } 说请求太大（HTTP { $status }）
llm-http-unavailable = { $provider } 繁忙或出了故障（HTTP { $status }）
    .hint = 请稍后再试，或者换一个服务商。
llm-http-declined = { $provider } 拒绝回答（HTTP { $status }）
llm-http-wrong-form = { $provider } 没有按要求的格式回答（HTTP { $status }）
llm-http-redirected = { $provider } 指向了另一个地址（HTTP { $status }）
    .hint = TestPilot 不会跟随重定向。请用 --base-url 给出最终的地址。
    .window-hint = TestPilot 不会跟随重定向。请在“设置 → 语言模型”里填写最终的地址。
llm-http-not-found = { $provider } 在这个地址上没有内容（HTTP { $status }）
llm-http-rejected = { $provider } 拒绝了这个请求（HTTP { $status }）
    .hint = 请检查模型和地址，或者换一个服务商。
llm-long-wait = 服务商要求等待 { $minutes } 分钟。

## Replies that cannot be used

llm-reply-too-large = { $provider } 的回复超过了 8 MiB
    .hint = 请检查地址，或者换一个模型。
llm-reply-declined = { $provider } 拒绝回答
llm-reply-cut-off = { $provider } 的回复达到长度上限，被截断了
llm-reply-empty = { $provider } 的回复是空的
llm-reply-wrong-form = { $provider } 没有按要求的格式回答
llm-not-a-model-server = { $provider } 的回复不像来自模型服务器
llm-check-sign-in = 请检查地址，并确认这个网络是否需要先登录。

## Choosing a model

llm-no-model-list = { $provider } 没有返回模型列表
llm-no-models = { $provider } 没有可用的模型
llm-several-models = { $provider } 有多个模型，但还没有选定
llm-hidden-cloud-model = `{ $model }` 在 Ollama 的云端运行，尽管从名字上看不出来
    .hint = 请选择这台电脑上的模型，或者使用以 `cloud` 结尾的名字。

## Limits and waits

llm-budget-spent = { $budget } 个 token 的预算不够发送下一个请求：已用 { $spent } 个，还需要 { $needed } 个
    .hint = 请调大 --max-tokens。
    .window-hint = 程序越小，需要的 token 越少。
llm-over-minute-limit = 这个请求大约需要 { $needed } 个 token，而 { $provider } 的限额是每分钟 { $limit } 个
llm-wait-pacing = 等待 { $seconds } 秒，以免超出服务商的限额
llm-wait-rate-limit = 服务商要求暂停，等待 { $seconds } 秒
llm-wait-retry = 等待 { $seconds } 秒后再次尝试连接服务商
