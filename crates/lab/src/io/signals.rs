//! Ctrl-C, and the signals that end a process.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use super::note;
use crate::Exit;

static CANCELLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static FLAG_IS_WATCHED: AtomicBool = AtomicBool::new(false);

/// The flag that Ctrl-C sets. Until someone has asked for it, Ctrl-C ends the process at once,
/// since nothing is known that could be printed.
pub(crate) fn cancel_flag() -> Arc<AtomicBool> {
    FLAG_IS_WATCHED.store(true, SeqCst);
    Arc::clone(&CANCELLED)
}

pub(crate) fn is_cancelled() -> bool {
    CANCELLED.load(SeqCst)
}

/// While this is held, a signal waits to end the process, so that no temporary file is left.
pub(super) fn defer_exit() -> MutexGuard<'static, ()> {
    static DEFERRED: Mutex<()> = Mutex::new(());
    DEFERRED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn interrupt() {
    // One request can arrive twice: `timeout` signals the process, and then its whole group.
    const ECHO: Duration = Duration::from_millis(500);
    static FIRST: LazyLock<Instant> = LazyLock::new(Instant::now);
    CANCELLED.store(true, SeqCst);
    if FIRST.elapsed() > ECHO || !FLAG_IS_WATCHED.load(SeqCst) {
        let _last = defer_exit();
        note("stopped: it was cancelled");
        std::process::exit(Exit::Stopped as i32);
    }
}

/// Takes over the signals that the program neither handles nor was told to ignore.
pub(crate) fn handle_signals() {
    static ONCE: Once = Once::new();
    ONCE.call_once(listen);
}

#[cfg(unix)]
static HAS_LISTENER: AtomicBool = AtomicBool::new(false);

/// Whether a thread of this crate is waiting for signals.
#[cfg(unix)]
pub(crate) fn has_listener() -> bool {
    HAS_LISTENER.load(SeqCst)
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    let (send, receive) = std::sync::mpsc::channel::<Signals>();
    let listener = std::thread::Builder::new().spawn(move || {
        let Ok(mut signals) = receive.recv() else { return };
        for signal in signals.forever() {
            if signal == SIGINT {
                interrupt();
            } else {
                let _last = defer_exit();
                super::clear_progress();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    });
    // A signal that nobody listens for would be lost, so without a thread each keeps its default.
    let unclaimed = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| is_default(signal));
    let signals = listener.and_then(|_| Signals::new(unclaimed));
    HAS_LISTENER.store(signals.is_ok_and(|signals| send.send(signals).is_ok()), SeqCst);
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's disposition")]
fn is_default(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

#[cfg(not(unix))]
fn listen() {
    // This fails if the program has a handler of its own, which then stays in charge.
    let _ = ctrlc::try_set_handler(interrupt);
}
