/// Why a stored certificate is not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// It is not a certificate that this version can read.
    #[error("{0}")]
    Unreadable(String),
    /// Its evidence does not prove its claim.
    #[error("{0}")]
    Rejected(String),
}
