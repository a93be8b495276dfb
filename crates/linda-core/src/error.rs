//! The one error that leaves the engine.

use linda_providers::{Failure, FailureKind};
use linda_vfs::{Code, VfsError};
use serde::Serialize;
use serde_json::Value;

use crate::json::to_value;

/// The engine's own codes. The facade adds those for what fails before the engine runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS), ts(rename = "EngineErrorCode"))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ErrorCode {
    LoadFailed,
    ConfigInvalid,
    TargetNotFound,
    SkillInvalid,
    InvalidArgument,
    ConsentRequired,
    Vetoed,
    Aborted,
    MessageTooLong,
    StepLimit,
    TokenLimit,
    ModelLoop,
    EmptyReply,
    ToolFailed,
    NeedsModel,
    ExtractFailed,
    BadKey,
    UnknownModel,
    NoCredit,
    RateLimited,
    ContextTooLong,
    BadToolCall,
    RequestRejected,
    ProviderUnavailable,
    CorsRefused,
    OllamaNotRunning,
    Network,
    StreamBroken,
    StreamStalled,
    #[serde(skip)]
    Vfs(Code),
}

#[derive(Clone, Debug, PartialEq)]
pub struct LindaError {
    pub code: ErrorCode,
    /// The cause and the cure.
    pub message: String,
    pub retryable: bool,
}

impl ErrorCode {
    pub fn with(self, message: impl Into<String>) -> LindaError {
        let retryable = matches!(
            self,
            Self::StepLimit
                | Self::ModelLoop
                | Self::EmptyReply
                | Self::ExtractFailed
                | Self::StreamStalled
                | Self::Vfs(Code::TimedOut | Code::Io)
        );
        LindaError { code: self, message: message.into(), retryable }
    }
}

impl LindaError {
    pub fn to_json(&self) -> Value {
        let code = if let ErrorCode::Vfs(code) = self.code { code.name().into() } else { to_value(&self.code) };
        object! { "code": code, "message": self.message.as_str(), "retryable": self.retryable }
    }
}

impl From<VfsError> for LindaError {
    fn from(error: VfsError) -> Self {
        ErrorCode::Vfs(error.code).with(error.to_string())
    }
}

impl From<Failure> for LindaError {
    fn from(failure: Failure) -> Self {
        let code = match failure.kind {
            FailureKind::BadKey => ErrorCode::BadKey,
            FailureKind::UnknownModel => ErrorCode::UnknownModel,
            FailureKind::NoCredit => ErrorCode::NoCredit,
            FailureKind::RateLimited => ErrorCode::RateLimited,
            FailureKind::ContextTooLong => ErrorCode::ContextTooLong,
            FailureKind::BadToolCall => ErrorCode::BadToolCall,
            FailureKind::Rejected => ErrorCode::RequestRejected,
            FailureKind::Unavailable => ErrorCode::ProviderUnavailable,
            FailureKind::Cors => ErrorCode::CorsRefused,
            FailureKind::OllamaNotRunning => ErrorCode::OllamaNotRunning,
            FailureKind::Network => ErrorCode::Network,
            FailureKind::StreamBroken => ErrorCode::StreamBroken,
            FailureKind::Stalled => ErrorCode::StreamStalled,
        };
        Self { code, message: failure.message, retryable: failure.retryable }
    }
}
