//! SQLite's view of the library and its rollback journal, which `library-file.js` has open while it
//! is this worker's turn.
//!
//! The ready-made VFS for browsers keeps its files open for good, which shuts out a second tab.
//! Here the turn is the lock, and SQLite finds others' changes and a crash's journal as on any disk.

use std::sync::Once;

use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_rs::vfs::{
    AccessMode, LockLevel, OpenAccess, OpenOptions, OpenRequest, OpenedFile, SQLiteIoMethods,
    SQLiteVfs, SyncOptions, VfsError, VfsErrorCode, VfsFile, VfsResult, VfsStore, register_vfs,
};
use wasm_bindgen::prelude::*;

/// The name to open, whatever the browser calls the file.
pub const LIBRARY: &str = "library";
const JOURNAL: &str = "library-journal";

#[wasm_bindgen(raw_module = "./library-file.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn read(is_journal: bool, bytes: &mut [u8], at: f64) -> Result<usize, JsValue>;
    #[wasm_bindgen(catch)]
    fn write(is_journal: bool, bytes: &[u8], at: f64) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn truncate(is_journal: bool, size: f64) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn flush(is_journal: bool) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn size(is_journal: bool) -> Result<f64, JsValue>;
}

/// Makes this the default VFS.
#[allow(unsafe_code)]
pub fn register() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // SAFETY: a worker has one thread, and `Files` overrides no callback or layout.
        let registration = unsafe { register_vfs::<Files, Files>("turns", (), true) };
        registration.expect("no other VFS has this name").into_raw();
    });
}

fn failure(code: VfsErrorCode) -> impl Fn(JsValue) -> VfsError {
    move |error| {
        let error = error.unchecked_into::<js_sys::Error>();
        let is_full = error.name() == "QuotaExceededError";
        let code = if is_full { VfsErrorCode::Full } else { code };
        VfsError::new(code, String::from(error.message()).into())
    }
}

struct File {
    is_journal: bool,
}

impl File {
    fn named(name: &str) -> Option<Self> {
        [LIBRARY, JOURNAL].contains(&name).then_some(Self { is_journal: name == JOURNAL })
    }
}

impl VfsFile for File {
    fn read(&mut self, bytes: &mut [u8], at: u64) -> VfsResult<usize> {
        read(self.is_journal, bytes, at as f64).map_err(failure(VfsErrorCode::IoRead))
    }

    fn write(&mut self, bytes: &[u8], at: u64) -> VfsResult<()> {
        write(self.is_journal, bytes, at as f64).map_err(failure(VfsErrorCode::IoWrite))
    }

    fn truncate(&mut self, size: u64) -> VfsResult<()> {
        truncate(self.is_journal, size as f64).map_err(failure(VfsErrorCode::IoTruncate))
    }

    fn sync(&mut self, _: SyncOptions) -> VfsResult<()> {
        flush(self.is_journal).map_err(failure(VfsErrorCode::IoSync))
    }

    fn size(&self) -> VfsResult<u64> {
        Ok(size(self.is_journal).map_err(failure(VfsErrorCode::IoStat))? as u64)
    }

    fn lock(&mut self, _: LockLevel) -> VfsResult<()> {
        Ok(())
    }

    fn unlock(&mut self, _: LockLevel) -> VfsResult<()> {
        Ok(())
    }

    /// Nobody else is writing during our turn, so a journal that is there was left by a crash.
    fn check_reserved_lock(&self) -> VfsResult<bool> {
        Ok(false)
    }
}

/// Files cannot be made or removed without waiting, so an empty one counts as absent.
struct Files;

impl VfsStore for Files {
    type File = File;
    type AppData = ();

    /// Temporary tables are in memory, so SQLite asks for no other file.
    fn open_file((): &(), request: OpenRequest) -> VfsResult<OpenedFile<File>> {
        let file = request.filename.and_then(|name| File::named(name.path()));
        let file = file.ok_or(VfsError::new(VfsErrorCode::CantOpen, "no such file".into()))?;
        Ok(OpenedFile { file, access: OpenAccess::ReadWrite })
    }

    fn close_file((): &(), _: Option<&str>, _: File, _: OpenOptions) -> VfsResult<()> {
        Ok(())
    }

    fn access((): &(), name: &str, _: AccessMode) -> VfsResult<bool> {
        File::named(name).map_or(Ok(false), |file| Ok(file.size()? > 0))
    }

    fn full_pathname((): &(), name: &str) -> VfsResult<String> {
        Ok(name.into())
    }

    fn delete_file((): &(), name: &str, _: bool) -> VfsResult<()> {
        let Some(File { is_journal }) = File::named(name) else { return Ok(()) };
        // Emptying the journal is what commits a change, so it must reach the disk.
        let emptied = truncate(is_journal, 0.0).and_then(|()| flush(is_journal));
        emptied.map_err(failure(VfsErrorCode::IoDelete))
    }
}

impl SQLiteIoMethods for Files {
    type Store = Self;
}

impl SQLiteVfs<Self> for Files {
    type Os = WasmOsCallback;

    fn os((): &()) -> &WasmOsCallback {
        &WasmOsCallback
    }
}
