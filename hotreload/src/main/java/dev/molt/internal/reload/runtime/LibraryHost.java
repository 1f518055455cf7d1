package dev.molt.internal.reload.runtime;

/** What a library's rewritten code tells the loader that defined it. */
public interface LibraryHost {
    void initialized(Class<?> type);
}
