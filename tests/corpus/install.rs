//! certoku installs from its package and from a git URL, and then works outside the checkout.

use crate::support::*;

/// Installs without optimisation and with the checkout's built dependencies, to keep it short.
fn install_and_use(scratch: &Scratch, source: &[&str]) {
    let target = root().join("target").display().to_string();
    let options = [
        "install",
        "--locked",
        "--debug",
        "--quiet",
        "--force",
        "--root",
        &scratch.path("root"),
        "--target-dir",
        &target,
    ];
    program(env!("CARGO"), &[&options, source].concat(), "").exits(0);
    let script = format!(
        "cd '{}' && PATH=root/bin && certoku certify {EASTER_MONSTER} && certoku encode {EASTER_MONSTER} --variant x -o x.cnf \
         && certoku solve {EASTER_MONSTER} --assume r6c2=6,r9c6=6 --rules pick > trace.txt && certoku verify trace.txt",
        scratch.path("")
    );
    program("sh", &["-c", &script], "")
        .exits(0)
        .prints("has exactly one solution")
        .prints("trace.txt: valid");
    assert!(read(&scratch.path("x.cnf")).contains("plus the x houses"));
}

#[test]
fn it_installs_from_its_package_and_from_git() {
    let scratch = Scratch::new();
    program(
        env!("CARGO"),
        &[
            "package",
            "--locked",
            "--quiet",
            "--no-verify",
            "--allow-dirty",
            "--target-dir",
            &scratch.path("built"),
        ],
        "",
    )
    .exits(0);
    let name = format!("certoku-{}", env!("CARGO_PKG_VERSION"));
    program(
        "tar",
        &["-xf", &scratch.path(&format!("built/package/{name}.crate")), "-C", &scratch.path("")],
        "",
    )
    .exits(0);
    install_and_use(&scratch, &["--path", &scratch.path(&name)]);
    program("git", &["clone", "--quiet", ".", &scratch.path("clone")], "").exits(0);
    install_and_use(&scratch, &["--git", &format!("file://{}", scratch.path("clone")), "certoku"]);
}
