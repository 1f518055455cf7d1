package dev.molt.internal.reload.runtime;

/** The loader of libraries, which their rewritten static initializers notify when they finish. */
public interface LibraryHost {
    void initialized(Class<?> type);
}
