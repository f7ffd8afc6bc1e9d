//! Which servers' certificates the client accepts.

use std::path::Path;
use std::sync::Arc;

use tokio_rustls::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use tokio_rustls::rustls::client::{WebPkiServerVerifier, verify_server_name};
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::{
    CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};
use x509_cert::Certificate;
use x509_cert::der::Decode;
use x509_cert::der::oid::db::rfc5280::ID_KP_SERVER_AUTH;
use x509_cert::ext::pkix::{ExtendedKeyUsage, SubjectAltName};

use crate::client::exit::{Exit, Failure};
use crate::client::input;
use crate::text::message;

/// Accepts a chain to a trusted certificate or, as OpenSSL and Go do, that certificate itself.
/// webpki alone refuses the one that `openssl req -x509` makes, because it is marked as a CA.
#[derive(Debug)]
pub(crate) struct Verifier {
    trusted: Vec<CertificateDer<'static>>,
    webpki: Arc<WebPkiServerVerifier>,
}

impl Verifier {
    /// Trusts the certificates in the file, or else the system's.
    pub(crate) fn load(file: Option<&Path>) -> Result<Arc<Self>, Failure> {
        let Some(path) = file else {
            let message = message!("tls-no-roots");
            return Self::new(rustls_native_certs::load_native_certs().certs)
                .ok_or_else(|| Failure::new(Exit::Failed, message));
        };
        let pem = input::Reader::default().text(path)?;
        let trusted = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<_, _>>();
        trusted.ok().and_then(Self::new).ok_or_else(|| {
            Failure::bad_input(message!("tls-no-certificate", path = input::name(path)))
        })
    }

    #[allow(deprecated, reason = "ring needs no C build tools beyond cc")]
    fn new(trusted: Vec<CertificateDer<'static>>) -> Option<Arc<Self>> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(trusted.iter().cloned());
        let provider = ring::default_provider().into();
        let webpki = WebPkiServerVerifier::builder_with_provider(roots.into(), provider);
        Some(Arc::new(Self { trusted, webpki: webpki.build().ok()? }))
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match self.webpki.verify_server_cert(certificate, intermediates, name, ocsp_response, now) {
            Err(_) if self.trusted.iter().any(|trusted| trusted == certificate) => {
                verify_trusted(certificate, name, now).map(|()| ServerCertVerified::assertion())
            }
            // webpki would only say that a CA is no server.
            Err(_) if is_self_signed(certificate) => Err(CertificateError::UnknownIssuer.into()),
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.webpki.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.webpki.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.webpki.supported_verify_schemes()
    }
}

fn is_self_signed(der: &CertificateDer<'_>) -> bool {
    Certificate::from_der(der)
        .is_ok_and(|parsed| parsed.tbs_certificate().issuer() == parsed.tbs_certificate().subject())
}

/// Checks the dates, purpose and name of a certificate that needs no issuer.
fn verify_trusted(
    der: &CertificateDer<'_>,
    name: &ServerName<'_>,
    now: UnixTime,
) -> Result<(), Error> {
    let parsed = ParsedCertificate::try_from(der)?;
    let malformed = |_| CertificateError::BadEncoding;
    let certificate = Certificate::from_der(der).map_err(malformed)?;
    let fields = certificate.tbs_certificate();

    let validity = fields.validity();
    let [not_before, not_after] = [validity.not_before, validity.not_after]
        .map(|time| UnixTime::since_unix_epoch(time.to_unix_duration()));
    if now < not_before {
        return Err(CertificateError::NotValidYetContext { time: now, not_before }.into());
    }
    if now > not_after {
        return Err(CertificateError::ExpiredContext { time: now, not_after }.into());
    }

    let purposes = fields.get_extension::<ExtendedKeyUsage>().map_err(malformed)?;
    if purposes.is_some_and(|(_, purposes)| !purposes.0.contains(&ID_KP_SERVER_AUTH)) {
        return Err(CertificateError::InvalidPurpose.into());
    }

    if fields.get_extension::<SubjectAltName>().map_err(malformed)?.is_some() {
        return verify_server_name(&parsed, name);
    }
    // `openssl req` gives only a common name unless it is asked for more, and curl goes by that.
    match fields.subject().common_name().map_err(malformed)?.map(String::from) {
        Some(common_name) if common_name.eq_ignore_ascii_case(&name.to_str()) => Ok(()),
        other => {
            let (expected, presented) = (name.to_owned(), Vec::from_iter(other));
            Err(CertificateError::NotValidForNameContext { expected, presented }.into())
        }
    }
}
