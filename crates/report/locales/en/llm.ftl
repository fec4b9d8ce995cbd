### Setting up a model, and what can go wrong in asking one. `$provider` is a name, or one of the first entries.

llm-server-at = the server at { $address }
llm-provider-at = { $name } at { $address }
llm-provider-with-address = { $name } ({ $address })
llm-destination = { $provider }, model { $model }
llm-destination-cloud = { $provider }, model { $model }, which runs in Ollama's cloud

## Each provider's terms

llm-terms-groq = Free: 30 requests and 8,000 tokens a minute, 1,000 requests and 200,000 tokens a day.
llm-terms-openrouter = Free: 20 requests a minute and 50 a day, answered by a random free model. Its host may train on what you send.
llm-terms-gemini = For ages 18 and over. On the free tier, Google may train on what you send and people may read it. Its terms ask for the paid tier in the EEA, the UK and Switzerland.
llm-terms-ollama = Runs on your computer, with no key. Its cloud models send your code to Ollama's servers.
llm-terms-qwen = Paid by the token. A key works only at the address of its own region. Check the provider's age rules.
llm-terms-paid = Paid by the token. Check the provider's age rules.
llm-terms-local = Runs on your computer, with no key.

## Where a setting or a key comes from

llm-from-origin = { $origin }: { $main }
llm-origin-variable = { $name } in { $path }
llm-origin-field = `{ $name }` in { $path }
llm-origin-keyring = the keyring
llm-origin-memory = memory, until TestPilot closes

## Settings that were found and not used

llm-dotenv-misnamed = { $path }.txt is not read. Rename it to .env.
llm-dotenv-unreadable = { $path } was not read: { $cause }.
llm-file-too-large = it is larger than 1 MiB
llm-dotenv-provider-ignored = { $origin } is ignored: a folder's .env cannot choose where your code goes. Pass `--provider { $name }` to use it.
llm-dotenv-address-ignored = { $origin } is ignored: a folder's .env cannot change where your code goes.
llm-dotenv-address-used = Requests go to { $address }, as { $origin } says.
llm-dotenv-cloud-model-ignored = { $origin } is ignored: that model would send your code to Ollama's cloud.
llm-key-comes-from-elsewhere = { $origin } is not used: the key comes from { $used }.
llm-key-is-for-another-address = { $origin } is not used: it was not set for { $address }.
llm-key-unused = { $origin } is set but not used. Pass `--provider { $name }` to use it.
    .window = { $origin } is set but not used. Choose { $name } as the provider to use it.
llm-flags-unused = --model and --base-url do nothing offline. Choose a provider with --provider.
llm-not-encrypted = { $address } is not encrypted: others on the network can read what is sent.

## Bad settings

llm-unknown-provider = there is no provider named `{ $name }`
    .hint = Choose one of: { $names }.
llm-offline-has-no-server = `offline` has no server and no key
    .hint = Name a model provider.
llm-bad-model-name = that is not the name of a model
    .hint = Give a name from the provider's list.
llm-bad-number = `{ $text }` is not a whole number from { $least } up
    .hint = Write digits only, or leave it out.
llm-bad-proxy = `proxy` is not a URL
    .hint = A proxy looks like http://proxy.example.edu:3128
llm-address-example = An address looks like { $example }
llm-address-not-url = the address is not a URL ({ $cause })
llm-address-needs-scheme = the address must start with https:// or http://
llm-address-has-extras = the address must not hold a user name, a password, `?` or `#`
llm-address-has-no-host = the address has no host
llm-dotenv-address-conflicts = { $origin } points to { $address }, but you set up { $own }
    .hint = A folder's .env cannot change where your key or code goes. Say which you mean with --base-url.
llm-no-settings-folder = there is no folder for settings
    .hint = Set TESTPILOT_HOME.
llm-settings-unwritable = { $path } cannot be written: { $cause }
    .hint = Check the folder's permissions, and that the disk has room.
llm-settings-other-version = { $path } has version { $version }, and this TestPilot reads version { $known }
    .hint = Update TestPilot, or delete the file.
llm-settings-unreadable = { $path }: { $cause }
    .hint = Correct the file, or delete it.
llm-settings-bad-line = { $path }, line { $line }: { $cause }
    .hint = Correct the file, or delete it.

## Keys

llm-copy-key-again = Copy the key again from the provider's key page.
llm-key-empty = the key is empty
llm-key-bad-character = the key holds a space or a character that no key has
llm-key-too-long = the key is longer than 1,280 characters
llm-no-key = there is no key for { $provider }
llm-paste-key = Paste a key from the provider’s key page, under Settings → Language model.
llm-save-key = Save a key with `{ $command }`.
    .window = { llm-paste-key }
llm-save-key-or-set-variable = Save a key with `{ $command }`, or set { $variable }.
    .window = { llm-paste-key }
llm-save-key-or-set-variable-and-address = Save a key with `{ $command }`, or set { $variable } and pass --base-url.
    .window = { llm-paste-key }
llm-set-variable = Set { $variable }.
    .window = { llm-paste-key }
llm-set-variable-and-address = Set { $variable } and pass --base-url.
    .window = { llm-paste-key }
llm-key-page = Keys are at { $page }
llm-keyring-missing = no keyring is available on this computer
llm-keyring-locked = the keyring is locked, or has not been set up
llm-keyring-not-ours = the Keychain lets only the program that saved this key change it, and TestPilot's app and command count as two
llm-remove-key-where-saved = Remove the key where you saved it, or delete the item "TestPilot" in Keychain Access.
llm-keyring-failed = the keyring failed: { $cause }
llm-unlock-keyring = Unlock the keyring, or give the key in the provider's variable.
    .window = Unlock the keyring, or paste the key again under Settings → Language model.

## Next steps that several failures share

llm-check-address = Check the address. Most end in /v1.
llm-send-less = Send less at once, or choose a provider or model with a higher limit.
llm-try-another-model = Try again, or choose another model with --model.
    .window = Try again, or choose another model under Settings → Language model.
llm-choose-model = Choose one of the provider's models with --model.
    .window = Name a model that the server has, under Settings → Language model.
llm-choose-ollama-model = Download a model with `ollama pull NAME`, or choose one from `ollama list` with --model.
    .window = Name a model that the server has. Ollama has none until you pull one.

## The connection

llm-no-secure-connections = secure connections cannot be set up: { $cause }
    .hint = Check that the system's certificates are installed.
llm-request-failed = the request failed: { $cause }
    .hint = Try again.
llm-client-crashed = the request failed: the HTTP client crashed
    .hint = Try again.
llm-unreachable = { $provider } cannot be reached: { $cause }
llm-start-ollama = Start Ollama, or install it from https://ollama.com/download
llm-start-server = Start the server, and check its port.
llm-check-connection = Check your connection. If this network needs a proxy, set `proxy` in model.toml. `--provider offline` needs neither.
    .window = Check your connection. If this network needs a proxy, set `proxy` in model.toml. Or go offline under Settings → Language model.
llm-check-proxy = Check `proxy` in model.toml, and that the proxy is running.
llm-timed-out = { $provider } did not answer within { $seconds } s
    .hint = Choose a faster model, or raise TESTPILOT_REQUEST_TIMEOUT.
    .window-hint = Choose a faster model under Settings → Language model.
llm-connection-broke = the connection to { $provider } broke: { $cause }
    .hint = Try again later.
llm-cancelled = the request was cancelled
    .hint = Run again to continue.

## A provider's errors

llm-with-quote = { $main }: "{ $quote }"
llm-http-key-wanted = { $provider } wants a key (HTTP { $status })
llm-http-key-refused = { $provider } did not accept the key (HTTP { $status })
llm-http-key-needs-workspace = { $provider } needs a key that belongs to one workspace (HTTP { $status })
    .hint = In the provider's console, make a key for one workspace, and save that one.
llm-http-data-policy = { $provider } has no host for that model under your data policy (HTTP { $status })
    .hint = Free hosts may train on what you send. Allow that in the provider's privacy settings, or choose another model.
llm-http-region = { $provider } does not serve your country or region (HTTP { $status })
    .hint = Choose another provider, or a model on this computer.
llm-http-unknown-model = { $provider } does not offer that model (HTTP { $status })
llm-http-quota-spent = { $provider } says that your quota or credit is spent (HTTP { $status })
    .hint = Wait for the quota to renew, add credit, or choose another provider. `--provider offline` needs none.
    .window-hint = Wait for the quota to renew, add credit, or choose another provider or go offline under Settings → Language model.
llm-http-rate-limited = { $provider } is limiting your requests (HTTP { $status })
    .hint = Wait a few minutes, then try again.
llm-http-too-large = { $provider } says that the request is too large (HTTP { $status })
llm-http-unavailable = { $provider } is busy or failing (HTTP { $status })
    .hint = Try again later, or choose another provider.
llm-http-declined = { $provider } declined to answer (HTTP { $status })
llm-http-wrong-form = { $provider } did not answer in the form asked for (HTTP { $status })
llm-http-redirected = { $provider } points to another address (HTTP { $status })
    .hint = Redirects are not followed. Give the final address with --base-url.
    .window-hint = Redirects are not followed. Give the final address under Settings → Language model.
llm-http-not-found = { $provider } has nothing at that address (HTTP { $status })
llm-http-rejected = { $provider } turned the request down (HTTP { $status })
    .hint = Check the model and the address, or choose another provider.
llm-long-wait =
    { $minutes ->
        [1] The provider asks for a wait of { $minutes } minute.
       *[other] The provider asks for a wait of { $minutes } minutes.
    }

## Replies that cannot be used

llm-reply-too-large = { $provider } sent a reply larger than 8 MiB
    .hint = Check the address, or choose another model.
llm-reply-declined = { $provider } declined to answer
llm-reply-cut-off = { $provider } sent a reply that was cut off at its length limit
llm-reply-empty = { $provider } sent an empty reply
llm-reply-wrong-form = { $provider } did not answer in the form asked for
llm-not-a-model-server = { $provider } did not answer like a model server
llm-check-sign-in = Check the address, and whether this network wants you to sign in.

## Choosing a model

llm-no-model-list = { $provider } did not send a list of models
llm-no-models = { $provider } has no model to use
llm-several-models = { $provider } has several models, and none is chosen
llm-hidden-cloud-model = `{ $model }` runs in Ollama's cloud, though its name does not say so
    .hint = Choose a model on this computer, or use the name that ends in `cloud`.

## Limits and waits

llm-budget-spent = the budget of { $budget } tokens has no room for the next request: { $spent } are spent, and it needs { $needed }
    .hint = Raise --max-tokens.
    .window-hint = A smaller program needs fewer tokens.
llm-over-minute-limit = the request needs about { $needed } tokens, and the limit for { $provider } is { $limit } a minute
llm-wait-pacing = Waiting { $seconds } s to stay within the provider's limit
llm-wait-rate-limit = Waiting { $seconds } s because the provider asked for a pause
llm-wait-retry = Waiting { $seconds } s before trying the provider again
