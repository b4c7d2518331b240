//! What came of building one program, whether with cargo or in another language.

use sandbox::Executable;

pub(super) enum Product {
    Executable(Executable),
    /// It did not build, and this is the compiler's message.
    Failed(String),
}
