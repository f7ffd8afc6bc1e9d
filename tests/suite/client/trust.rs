//! A certificate that is its own authority, as `openssl req -x509` makes it.

use std::fs;
use std::sync::Arc;

use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair,
    date_time_ymd,
};
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_rustls::rustls::{ServerConfig, version};

use super::{Run, command, run};
use crate::support::Server;

const HOST: &str = "127.0.0.1";

fn authority(common_name: &str, alternative_names: &[&str]) -> CertificateParams {
    let names = Vec::from_iter(alternative_names.iter().map(|&name| name.to_owned()));
    let mut params = CertificateParams::new(names).unwrap();
    params.distinguished_name.push(DnType::CommonName, common_name);
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params
}

fn serve(certificate: &str, key: &KeyPair) -> Server {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["certificate", "key"].map(|name| folder.path().join(name));
    fs::write(&paths[0], certificate).unwrap();
    fs::write(&paths[1], key.serialize_pem()).unwrap();
    let [certificate, key] = paths.each_ref().map(|path| path.to_str().unwrap());
    Server::with_flags(&["--tls-cert", certificate, "--tls-key", key])
}

fn call(address: &str, trusted: &str) -> Run {
    run(&mut command(&format!("1203 --server {address} --tls-ca -")), trusted)
}

fn call_self_signed(params: &CertificateParams) -> Run {
    let key = KeyPair::generate().unwrap();
    let certificate = params.self_signed(&key).unwrap().pem();
    call(&serve(&certificate, &key).address, &certificate)
}

#[test]
fn its_name_is_an_alternative_name_or_else_the_common_name() {
    call_self_signed(&authority("class", &[HOST])).prints(0, "Solved");
    call_self_signed(&authority(HOST, &[])).prints(0, "Solved");
    call_self_signed(&authority("class", &[])).fails(4, "not valid for name");
    call_self_signed(&authority(HOST, &["class"])).fails(4, "not valid for name");
}

#[test]
fn its_dates_and_purpose_are_checked() {
    let changed = |change: fn(&mut CertificateParams)| {
        let mut params = authority("class", &[HOST]);
        change(&mut params);
        call_self_signed(&params)
    };
    changed(|params| params.not_after = date_time_ymd(2001, 1, 1)).fails(4, "expired");
    changed(|params| params.not_before = date_time_ymd(3001, 1, 1)).fails(4, "not valid yet");
    changed(|params| params.extended_key_usages.push(ExtendedKeyUsagePurpose::ClientAuth))
        .fails(4, "InvalidPurpose");
    changed(|params| params.extended_key_usages.push(ExtendedKeyUsagePurpose::ServerAuth))
        .prints(0, "Solved");
}

#[test]
fn another_with_the_same_name_is_refused() {
    let params = authority("class", &[HOST]);
    let [key, other_key] = [(); 2].map(|()| KeyPair::generate().unwrap());
    let [served, other] = [&key, &other_key].map(|key| params.self_signed(key).unwrap().pem());
    let server = serve(&served, &key);
    call(&server.address, &other).fails(4, "invalid peer certificate");
    call(&server.address, &(other + &served)).prints(0, "Solved");
}

#[test]
fn one_that_it_issued_needs_an_alternative_name() {
    let (params, signing_key) = (authority("school", &[]), KeyPair::generate().unwrap());
    let trusted = params.self_signed(&signing_key).unwrap().pem();
    let issuer = Issuer::new(params, signing_key);
    let call_issued = |names| {
        let (mut params, key) = (authority(HOST, names), KeyPair::generate().unwrap());
        params.is_ca = IsCa::ExplicitNoCa;
        call(&serve(&params.signed_by(&key, &issuer).unwrap().pem(), &key).address, &trusted)
    };
    call_issued(&[HOST]).prints(0, "Solved");
    call_issued(&[]).fails(4, "not valid for name");
}

#[tokio::test(flavor = "multi_thread")]
#[allow(deprecated, reason = "the programs use ring too")]
async fn a_server_that_lacks_its_key_is_refused() {
    let certificate = authority("class", &[HOST]).self_signed(&KeyPair::generate().unwrap());
    let (certificate, provider) = (certificate.unwrap(), Arc::new(ring::default_provider()));
    for version in [&version::TLS12, &version::TLS13] {
        let wrong_key = PrivateKeyDer::Pkcs8(KeyPair::generate().unwrap().serialize_der().into());
        let wrong_key = provider.key_provider.load_private_key(wrong_key).unwrap();
        let identity = CertifiedKey::new(vec![certificate.der().clone()], wrong_key);
        let config = ServerConfig::builder_with_provider(provider.clone())
            .with_protocol_versions(&[version])
            .unwrap()
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(SingleCertAndKey::from(identity)));
        let listener = TcpListener::bind((HOST, 0)).await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        tokio::spawn(async move {
            TlsAcceptor::from(Arc::new(config)).accept(listener.accept().await?.0).await
        });
        call(&address, &certificate.pem()).fails(4, "BadSignature");
    }
}
