//! Tokens: JWTs signed with HS256.

use std::time::Duration;

use jsonwebtoken::crypto::{CryptoProvider, JwtSigner, JwtVerifier, KeyUtils};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::signature::{self, Signer, Verifier};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use linda_vfs::{VfsPath, VfsResult};
use ring::hmac;
use serde::{Deserialize, Serialize};

use crate::Fatal;
use crate::caller::{Caller, Grant, Namespace, Role};
use crate::settings::Settings;

/// Keeps a token that was made for something else with the same secret from working here.
const AUDIENCE: &str = "linda-store";
const SHORTEST_SECRET: usize = 32;
const CLOCK_SKEW_SECONDS: u64 = 5;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Claims {
    /// The namespace.
    pub sub: String,
    pub stores: Vec<String>,
    pub writable: Vec<String>,
    pub read_only: bool,
    #[serde(skip_deserializing)]
    aud: &'static str,
    #[serde(skip_deserializing)]
    exp: u64,
}

impl Claims {
    pub fn expiring_in(self, lifetime: Duration) -> Self {
        Self { aud: AUDIENCE, exp: jsonwebtoken::get_current_timestamp() + lifetime.as_secs(), ..self }
    }

    fn into_caller(self) -> VfsResult<Caller> {
        let writable = self.writable.iter().map(|path| VfsPath::parse(path)).collect::<VfsResult<_>>()?;
        let grant = Grant { stores: self.stores, writable, read_only: self.read_only };
        Ok(Caller { home: Namespace::new(&self.sub, Role::Session)?, grant: Some(grant) })
    }
}

pub struct Tokens {
    signing: EncodingKey,
    checking: Vec<DecodingKey>,
    validation: Validation,
}

impl Tokens {
    pub fn required(settings: &Settings) -> Result<Self, Fatal> {
        Ok(Self::new(settings)?.ok_or("Set VFS_JWT_SECRET to the server's secret.")?)
    }

    pub fn new(settings: &Settings) -> Result<Option<Self>, Fatal> {
        let secrets = &settings.jwt_secrets;
        let Some(current) = secrets.first() else { return Ok(None) };
        if secrets.iter().any(|secret| secret.len() < SHORTEST_SECRET) {
            let cure = "Make one with: openssl rand -hex 32";
            return Err(format!("VFS_JWT_SECRET needs at least {SHORTEST_SECRET} bytes. {cure}").into());
        }
        RING.install_default().map_err(|_| "Cannot set up tokens")?;
        let mut validation = Validation::new(Algorithm::HS256);
        validation.set_audience(&[AUDIENCE]);
        validation.set_required_spec_claims(&["sub", "aud", "exp"]);
        (validation.leeway, validation.validate_nbf) = (CLOCK_SKEW_SECONDS, true);
        let checking =
            secrets.iter().map(|secret| DecodingKey::from_secret(secret.as_bytes())).collect::<Result<_, _>>()?;
        Ok(Some(Self { signing: EncodingKey::from_secret(current.as_bytes())?, checking, validation }))
    }

    pub fn sign(&self, claims: &Claims) -> Result<String, Fatal> {
        Ok(jsonwebtoken::encode(&Header::new(Algorithm::HS256), claims, &self.signing)?)
    }

    /// The error is for the holder of the token.
    pub fn check(&self, token: &str) -> Result<Caller, String> {
        let outcomes = self.checking.iter().map(|key| jsonwebtoken::decode::<Claims>(token, key, &self.validation));
        let outcome = outcomes.map(|outcome| outcome.map_err(|error| error.into_kind()));
        let mut signed = outcome.filter(|outcome| !matches!(outcome, Err(ErrorKind::InvalidSignature)));
        match signed.next().ok_or("The token is not signed with this server's VFS_JWT_SECRET")? {
            Ok(token) => token.claims.into_caller().map_err(|error| format!("The token is wrong. {}", error.message)),
            Err(ErrorKind::ExpiredSignature) => Err("The token has expired. Get a new one".into()),
            Err(ErrorKind::ImmatureSignature) => Err("The token is not valid yet".into()),
            Err(ErrorKind::InvalidAudience) => Err(format!("The token's aud must be {AUDIENCE}")),
            Err(ErrorKind::MissingRequiredClaim(name)) => Err(format!("The token has no {name}")),
            Err(_) => Err("The token must be an HS256 JWT, with sub a string and stores a list of strings".into()),
        }
    }
}

/// HS256 from ring, which TLS uses already. The library's own providers would each add a second cryptography stack.
static RING: CryptoProvider = CryptoProvider {
    signer_factory: |_, key| Ok(Box::new(Hs256::new(key.as_bytes()))),
    verifier_factory: |_, key| Ok(Box::new(Hs256::new(key.try_get_as_bytes()?))),
    key_utils: KeyUtils::new_unimplemented(),
};

struct Hs256(hmac::Key);

impl Hs256 {
    fn new(secret: &[u8]) -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, secret))
    }
}

impl Signer<Vec<u8>> for Hs256 {
    fn try_sign(&self, message: &[u8]) -> Result<Vec<u8>, signature::Error> {
        Ok(hmac::sign(&self.0, message).as_ref().into())
    }
}

impl Verifier<Vec<u8>> for Hs256 {
    fn verify(&self, message: &[u8], signature: &Vec<u8>) -> Result<(), signature::Error> {
        hmac::verify(&self.0, message, signature).map_err(|_| signature::Error::new())
    }
}

impl JwtSigner for Hs256 {
    fn algorithm(&self) -> Algorithm {
        Algorithm::HS256
    }
}

impl JwtVerifier for Hs256 {
    fn algorithm(&self) -> Algorithm {
        Algorithm::HS256
    }
}
