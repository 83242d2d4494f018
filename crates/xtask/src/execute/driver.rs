//! Runs modules in a process of their own, so that a driver that crashes or hangs costs one program.
//!
//! A request is a line of JSON with a seed and a module. The answer is a line with a digest of the
//! buffer.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result};
use spirula_device::{Device, Dispatch};

use super::generator::{self, Program};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Driver {
    process: Child,
    requests: ChildStdin,
    answers: Receiver<io::Result<String>>,
}

impl Driver {
    pub fn start() -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        let mut process =
            command.arg("driver").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (requests, output) = pipes.context("the driver's process has no pipes")?;
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().all(|line| sender.send(line).is_ok())
        });
        let driver = Self { process, requests, answers };
        driver.answers.recv().context("the driver does not start")??;
        Ok(driver)
    }

    /// The digest of what `module` computes for the program with this seed, if the driver survives.
    pub fn run(&mut self, seed: u64, module: &[u32]) -> Result<Option<String>> {
        let request = serde_json::to_string(&(seed, module))? + "\n";
        self.requests.write_all(request.as_bytes())?;
        let answer = self.answers.recv_timeout(PATIENCE).ok().transpose()?;
        if answer.is_none() {
            *self = Self::start()?;
        }
        Ok(answer)
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The other process: it answers requests until there are no more.
pub fn serve() -> Result<()> {
    let device = Device::open()?;
    println!("ready");
    for request in io::stdin().lines() {
        let (seed, module): (u64, Vec<u32>) = serde_json::from_str(&request?)?;
        let Program { buffer: storage, specialization, .. } = &generator::program(seed);
        let bytes = device.dispatch(&Dispatch {
            module: &module,
            storage,
            specialization,
            uniform: &[],
        })?;
        // Drivers need not keep the sign of a zero, so a half of a word with only that bit is 0.
        let mut digest = DefaultHasher::new();
        for &half in bytes.as_chunks().0 {
            if half == [0, 0x80] { [0, 0] } else { half }.hash(&mut digest);
        }
        println!("{:x}", digest.finish());
    }
    Ok(())
}
