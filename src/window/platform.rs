//! Code for particular operating systems: the window's icon, the Quit item on a Mac, and the console on Windows.

use std::process::Command;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use resvg::{tiny_skia, usvg};

const ICON: &str = include_str!("../../packaging/musket.svg");
const ICON_PIXELS: u32 = 64;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_the_icon.run_if(on_message::<WindowCreated>));
    #[cfg(target_os = "macos")]
    app.add_systems(Update, make_quit_close_the_window.run_if(on_message::<WindowCreated>));
}

/// Sets the window's icon. `NonSendMarker` keeps this system on the main thread, which owns the windows.
fn set_the_icon(_: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            window.set_window_icon(icon());
            #[cfg(windows)]
            winit::platform::windows::WindowExtWindows::set_taskbar_icon(&**window, icon());
        }
    });
}

fn icon() -> Option<winit::window::Icon> {
    let drawing = usvg::Tree::from_str(ICON, &usvg::Options::default()).ok()?;
    let mut picture = tiny_skia::Pixmap::new(ICON_PIXELS, ICON_PIXELS)?;
    let scale = ICON_PIXELS as f32 / drawing.size().width();
    resvg::render(&drawing, tiny_skia::Transform::from_scale(scale, scale), &mut picture.as_mut());
    winit::window::Icon::from_rgba(picture.take_demultiplied(), ICON_PIXELS, ICON_PIXELS).ok()
}

/// Makes a Mac's Quit item close the window, since Cmd+Q would otherwise exit without asking to save.
#[cfg(target_os = "macos")]
fn make_quit_close_the_window(_: NonSendMarker) {
    use objc2::{MainThreadMarker, sel};
    let Some(main_thread) = MainThreadMarker::new() else { return };
    let menu_bar = objc2_app_kit::NSApplication::sharedApplication(main_thread).mainMenu();
    let Some(menu) = menu_bar.and_then(|bar| bar.itemAtIndex(0)?.submenu()) else { return };
    let items = (0..menu.numberOfItems()).filter_map(|index| menu.itemAtIndex(index));
    for quit in items.filter(|item| item.action() == Some(sel!(terminate:))) {
        // SAFETY: every window answers `performClose:`, which takes the sender, as `terminate:` does.
        unsafe { quit.setAction(Some(sel!(performClose:))) };
    }
}

/// Whether what is written to standard error would never be read, as after a double click.
pub fn is_standard_error_unseen() -> bool {
    let is_a_terminal = std::io::IsTerminal::is_terminal(&std::io::stderr());
    #[cfg(windows)]
    return is_a_terminal && !shares_a_console();
    #[cfg(not(windows))]
    !is_a_terminal
}

/// Whether `musket.exe` shares its console with a shell. After a double click it has a console to itself.
#[cfg(windows)]
fn shares_a_console() -> bool {
    let mut process = 0;
    // SAFETY: the buffer has room for one process id, which is the length that is passed.
    unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(&mut process, 1) > 1 }
}

/// Whether Windows is shutting down. It then kills the game without warning, which must not be reported as a crash.
pub fn is_shutting_down() -> bool {
    #[cfg(windows)]
    {
        use windows_sys::Win32::UI::WindowsAndMessaging::{GetSystemMetrics, SM_SHUTTINGDOWN};
        // SAFETY: `GetSystemMetrics` takes and returns plain integers, and uses no pointers.
        unsafe { GetSystemMetrics(SM_SHUTTINGDOWN) != 0 }
    }
    #[cfg(not(windows))]
    false
}

/// Closes the console that Windows opens on a double click, since a player who closed it would kill the game.
pub fn close_a_needless_console() {
    #[cfg(windows)]
    if !shares_a_console() {
        // SAFETY: nothing holds a handle to the console but the standard streams, which allow for its loss.
        unsafe { windows_sys::Win32::System::Console::FreeConsole() };
    }
}

/// Stops Windows opening a console for the child process. In a terminal the child shares it, so Ctrl+C ends both.
#[cfg_attr(not(windows), expect(unused_variables))]
pub fn start_without_a_new_console(command: &mut Command) {
    #[cfg(windows)]
    if !shares_a_console() {
        const DETACHED_PROCESS: u32 = 8;
        std::os::windows::process::CommandExt::creation_flags(command, DETACHED_PROCESS);
    }
}
