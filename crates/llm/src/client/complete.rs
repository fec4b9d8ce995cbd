//! From a request to a usable reply: cache, limits, fall backs and the second try.

use std::sync::PoisonError;

use serde_json::Value;
use testpilot_report::msg;

use super::Client;
use crate::budget::{Budget, Usage, estimate_tokens};
use crate::cache::Cache;
use crate::error::{Error, ErrorCode, Result};
use crate::recover::{recover_json, without_reasoning};
use crate::request::{Reply, Request};
use crate::watch::Watch;
use crate::wire::failure::{self, Failure, Remedy, quoting};
use crate::wire::{self, Answer, Ending, Prompt};

/// A cap is never lowered below this: the reply would only be cut off.
const SMALLEST_CAP: u32 = 256;
/// Roles and separators.
const FRAMING_TOKENS: u32 = 16;
const REMINDER: &str = "\n\nYour last answer could not be used. Answer briefly, in exactly the form asked for.";

impl Client {
    /// Asks the model, or the cache. All that is spent goes on `budget`, even if the call fails.
    pub fn complete(&self, request: &Request, budget: &Budget, watch: &Watch) -> Result<Reply> {
        watch.check()?;
        let model = match &self.settings.model {
            Some(model) => model.clone(),
            None => self.checked_model(watch)?,
        };
        let name = Cache::name(&self.settings.address, &model, request);
        if let Some(value) = self.cache.as_ref().and_then(|cache| cache.get(&name)) {
            let usage = Usage { cached_replies: 1, ..Usage::default() };
            budget.record(usage);
            return Ok(Reply { value, model, usage });
        }
        self.checked_model(watch)?;
        let mut call = Call { client: self, budget, watch, usage: Usage::default() };
        let value = call.ask(request, &model)?;
        if let Some(cache) = &self.cache {
            cache.put(&name, &value);
        }
        Ok(Reply { value, model, usage: call.usage })
    }
}

struct Call<'a> {
    client: &'a Client,
    budget: &'a Budget,
    watch: &'a Watch<'a>,
    usage: Usage,
}

impl Call<'_> {
    fn ask(&mut self, request: &Request, model: &str) -> Result<Value> {
        let client = self.client;
        let system = wire::system_prompt(request.system, request.schema);
        let reminded = format!("{}{REMINDER}", request.user);
        let mut prompt = Prompt {
            model,
            system: &system,
            user: request.user,
            schema: request.schema,
            input_tokens: estimate_tokens(&system)
                .saturating_add(estimate_tokens(&reminded))
                .saturating_add(FRAMING_TOKENS),
            cap: request.max_output_tokens.max(1),
            dialect: *client.dialect.lock().unwrap_or_else(PoisonError::into_inner),
        };
        let first = self.answer(&mut prompt)?;
        *client.dialect.lock().unwrap_or_else(PoisonError::into_inner) = prompt.dialect;
        match self.read(&first, request) {
            Err(error) if error.code == ErrorCode::BadReply => {}
            settled => return settled,
        }
        prompt.user = &reminded;
        match first.ending {
            Ending::Truncated => prompt.cap = prompt.cap.saturating_mul(2),
            Ending::MissedSchema(_) => prompt.dialect = prompt.dialect.looser(client.settings.preset.protocol),
            _ => {}
        }
        let second = self.answer(&mut prompt)?;
        if second.ending == Ending::Truncated {
            // If the budget cut it off, the model is not to blame.
            let least = prompt.input_tokens.saturating_add(1);
            self.budget.reserve(least, least, self.watch)?;
        }
        self.read(&second, request)
    }

    fn read(&self, answer: &Answer, request: &Request) -> Result<Value> {
        let settings = &self.client.settings;
        let text = without_reasoning(&answer.text);
        let provider = settings.label();
        let (code, message, said) = match (&answer.ending, request.schema) {
            (Ending::Refused(reason), _) => (ErrorCode::Refused, msg!("llm-reply-declined", provider), reason.as_str()),
            (Ending::Truncated, _) => (ErrorCode::BadReply, msg!("llm-reply-cut-off", provider), text),
            (Ending::Whole, _) if text.is_empty() => (ErrorCode::BadReply, msg!("llm-reply-empty", provider), text),
            (_, None) if !text.is_empty() => return Ok(text.into()),
            (ending, schema) => match (schema.and_then(|schema| recover_json(&answer.text, schema)), ending) {
                (Some(value), _) => return Ok(value),
                (None, Ending::MissedSchema(Some(error))) => return Err(error.clone()),
                (None, _) => (ErrorCode::BadReply, msg!("llm-reply-wrong-form", provider), text),
            },
        };
        Err(quoting(Error::with_hint(code, message, msg!("llm-try-another-model")), said, settings))
    }

    /// Sends until a model answers, changing `prompt` to what the server takes.
    fn answer(&mut self, prompt: &mut Prompt) -> Result<Answer> {
        let client = self.client;
        let (mut retries, mut shrunk) = (0, false);
        loop {
            let failure = match self.send(prompt)? {
                Ok(answer) => return Ok(answer),
                Err(failure) => failure,
            };
            match failure.remedy {
                Remedy::Simplify(ref complaint) => {
                    let simpler =
                        prompt.dialect.after(complaint, client.settings.preset.protocol, prompt.schema.is_some());
                    prompt.dialect = simpler.ok_or(failure.error)?;
                }
                Remedy::Shrink { limit, requested } if !shrunk => {
                    shrunk = true;
                    client.pacer.learn_tokens_per_minute(limit);
                    prompt.input_tokens = prompt.input_tokens.max(requested.saturating_sub(prompt.cap));
                    self.size_within_a_minute(prompt).map_err(|_| failure.error)?;
                }
                _ => client.prepare_retry(failure, &mut retries, self.watch)?,
            }
        }
    }

    /// The fewest and the most tokens that the request should be given, prompt included.
    fn size_within_a_minute(&self, prompt: &Prompt) -> Result<(u32, u32)> {
        let least = prompt.input_tokens.saturating_add(prompt.cap.min(SMALLEST_CAP));
        let limit = self.client.pacer.tokens_per_minute().unwrap_or(u32::MAX);
        if least > limit {
            let message = msg!("llm-over-minute-limit", needed = least, provider = self.client.settings.label(), limit);
            return Err(Error::with_hint(ErrorCode::TooLarge, message, msg!("llm-send-less")));
        }
        Ok((least, prompt.input_tokens.saturating_add(prompt.cap).min(limit)))
    }

    /// One request. The outer error is a reason not to send it.
    fn send(&mut self, prompt: &mut Prompt) -> Result<std::result::Result<Answer, Failure>> {
        let Client { settings, pacer, http, .. } = self.client;
        let (least, most) = self.size_within_a_minute(prompt)?;
        let reservation = self.budget.reserve(least, most, self.watch)?;
        prompt.cap = reservation.tokens - prompt.input_tokens;
        let ticket = pacer.admit(reservation.tokens, self.watch)?;

        let (path, body) = wire::request(settings, prompt);
        let response = match http.send(settings, path, Some(body), settings.limits.timeout, self.watch) {
            Ok(response) => response,
            Err(error) => {
                if error.code == ErrorCode::Network {
                    pacer.settle(ticket, 0);
                }
                return Ok(Err(error.into()));
            }
        };
        let answer = match failure::check(&response, settings) {
            Ok(Value::Null) if !response.body.trim().is_empty() => {
                let message = msg!("llm-not-a-model-server", provider = settings.label());
                let error = Error::with_hint(ErrorCode::BadReply, message, msg!("llm-check-sign-in"));
                return Err(quoting(error, &response.body, settings));
            }
            Ok(body) => wire::answer(settings.preset.protocol, &body),
            Err(Failure { remedy: Remedy::Salvage(text), error }) => {
                let ending = Ending::MissedSchema(Some(error));
                Answer { text, ending, input_tokens: None, output_tokens: None, cost: None }
            }
            Err(failure) => {
                pacer.settle(ticket, 0);
                return Ok(Err(failure));
            }
        };
        let usage = self.usage_of(&answer, prompt);
        pacer.settle(ticket, usage.tokens());
        self.budget.record(usage);
        self.usage += usage;
        Ok(Ok(answer))
    }

    fn usage_of(&self, answer: &Answer, prompt: &Prompt) -> Usage {
        let guessed_output =
            if answer.ending == Ending::Truncated { prompt.cap } else { estimate_tokens(&answer.text) };
        let input_tokens = answer.input_tokens.unwrap_or(prompt.input_tokens.into());
        let output_tokens = answer.output_tokens.unwrap_or(guessed_output.into());
        let price = self.client.settings.price(prompt.model);
        let listed = price.map(|price| (input_tokens as f64 * price.input + output_tokens as f64 * price.output) / 1e6);
        Usage {
            requests: 1,
            cached_replies: 0,
            input_tokens,
            output_tokens,
            cost: answer.cost.or(listed),
            estimated: answer.input_tokens.is_none() || answer.output_tokens.is_none(),
        }
    }
}
