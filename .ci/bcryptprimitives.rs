//! The one function that Rust's library needs and Wine 8 lacks. It is for tests, and is never shipped.

#[link(name = "advapi32")]
unsafe extern "system" {
    #[link_name = "SystemFunction036"]
    fn RtlGenRandom(bytes: *mut u8, count: u32) -> u8;
}

/// # Safety
///
/// `bytes` must have room for `count` of them.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn ProcessPrng(bytes: *mut u8, count: usize) -> i32 {
    unsafe { RtlGenRandom(bytes, count as u32).into() }
}
