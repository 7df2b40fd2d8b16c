fn main() -> std::process::ExitCode {
    landfall::render::share_heap_between_threads();
    // SAFETY: no thread has been started.
    unsafe { landfall::render::skip_absent_drivers() };
    landfall::cli::main()
}
