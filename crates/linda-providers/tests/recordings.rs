//! Real responses, against what each vendor's own SDK made of them. They are not part of the repository:
//! `LINDA_TEST_DATA=<folder> cargo test -p linda-providers --test recordings -- --ignored`
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]

mod common;

use std::path::PathBuf;
use std::{env, fs};

use common::{Outcome, assistant, decode_chunks, endpoint, head};
use linda_providers::{CallFault, FailureKind, StopReason};
use serde_json::{Value, json};

/// Every two-way split costs the square of the length, so longer bodies get a sample of them.
const SPLIT_BUDGET_BYTES: usize = 1 << 20;

#[test]
#[ignore = "needs LINDA_TEST_DATA"]
fn every_recording_reads_as_its_sdk_read_it_wherever_it_is_cut() {
    let streams = PathBuf::from(env::var("LINDA_TEST_DATA").expect("set LINDA_TEST_DATA")).join("streams");
    let folders = fs::read_dir(streams).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let files: Vec<_> =
        folders.flat_map(|folder| fs::read_dir(folder).unwrap()).map(|file| file.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in &files {
        println!("{}", file.display());
        let recording: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let endpoint = endpoint(serde_json::from_value(recording["provider"].clone()).unwrap());
        let head = head(recording["status"].as_u64().unwrap() as u16);
        let body = recording["body"].as_str().unwrap().as_bytes();

        let whole = decode_chunks(&endpoint, &head, [body]);
        check(&whole, &recording["expect"]);
        assert_eq!(decode_chunks(&endpoint, &head, body.chunks(1)), whole, "cut at every byte");
        for cut in (0..body.len()).step_by(body.len().pow(2).div_ceil(SPLIT_BUDGET_BYTES)) {
            assert_eq!(decode_chunks(&endpoint, &head, [&body[..cut], &body[cut..]]), whole, "cut at {cut}");
        }
    }
    println!("{} recordings", files.len());
}

fn check(outcome: &Outcome, expect: &Value) {
    let refusal = expect["refusal"].as_str();
    assert_eq!(outcome.text, [expect["text"].as_str().unwrap(), refusal.unwrap_or("")].concat());
    if let Some(message) = expect["error"]["message"].as_str() {
        let failure = outcome.end.as_ref().unwrap_err();
        let kind = match expect["error"]["kind"].to_string().trim_matches('"') {
            "not_found_error" | "model_not_found" => FailureKind::UnknownModel,
            "invalid_api_key" => FailureKind::BadKey,
            "tool_use_failed" => FailureKind::BadToolCall,
            "429" => FailureKind::RateLimited,
            "400" if message.contains("context") => FailureKind::ContextTooLong,
            _ => FailureKind::Rejected,
        };
        assert_eq!(failure.kind, kind);
        assert!(kind == FailureKind::BadKey || failure.message.contains(message), "{}", failure.message);
        return;
    }
    let reply = outcome.end.as_ref().unwrap();
    let message = assistant(reply);
    let with = |fault| message.calls().filter(move |call| call.fault == fault);
    let calls: Vec<_> = with(None).map(|call| json!({ "name": call.name, "args": call.args })).collect();
    assert_eq!(json!(calls), expect["toolCalls"]);
    let cut_off: Vec<_> = with(Some(CallFault::CutOff)).map(|call| json!(call.name)).collect();
    assert_eq!(cut_off, expect["cutOffCalls"].as_array().cloned().unwrap_or_default());
    assert_eq!(with(Some(CallFault::Malformed)).count(), 0);
    let stop = match expect["stop"].as_str().unwrap() {
        _ if refusal.is_some() => StopReason::Refusal,
        "length" | "max_tokens" | "max_output_tokens" => StopReason::Length,
        _ if calls.is_empty() => StopReason::End,
        _ => StopReason::ToolCalls,
    };
    assert_eq!(reply.stop, stop);
}
