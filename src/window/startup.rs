//! Bevy panics when it has no display or no graphics driver. A player needs to hear what to install.

const NO_DRIVER: &str = "no graphics driver was found. The window needs Vulkan, Metal, DirectX 12 or OpenGL; \
    on Debian or Ubuntu, install mesa-vulkan-drivers.";
const NO_LIBRARY: &str = "a library that the window needs is missing. \
    On Debian or Ubuntu, install libxkbcommon-x11-0, libxcursor1, libxi6 and libxrandr2.";
const NO_DISPLAY: &str = "no display could be opened. Run the game from a desktop, with DISPLAY or \
    WAYLAND_DISPLAY set. The commands that `musket --help` lists need none.";

pub fn explain_failures() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let signs = [
            ("Unable to find a GPU", NO_DRIVER),
            ("Failed to create wgpu surface", NO_DRIVER),
            ("libxkbcommon", NO_LIBRARY),
            ("LibraryOpenError", NO_LIBRARY),
            ("Failed to build event loop", NO_DISPLAY),
        ];
        match signs.iter().find(|(sign, _)| message.contains(sign)) {
            Some((_, advice)) => {
                eprintln!("error: {advice}");
                std::process::exit(1);
            }
            None => usual(panic),
        }
    }));
}
