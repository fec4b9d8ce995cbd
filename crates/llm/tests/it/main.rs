mod config;
mod dotenv;
mod errors;
mod home;
mod keys;
mod limits;
mod recover;
mod replies;
mod server;
mod shapes;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
