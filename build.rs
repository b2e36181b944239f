//! Gives the Windows programs their icon and their name.

fn main() -> std::io::Result<()> {
    const ICON: &str = "packaging/musket.ico";
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("ProductName", "Horse & Musket")
        .set("FileDescription", "Horse & Musket")
        .compile()
}
