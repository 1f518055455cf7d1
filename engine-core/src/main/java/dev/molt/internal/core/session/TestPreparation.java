package dev.molt.internal.core.session;

import java.nio.file.Path;
import java.util.List;

/**
 * A service that prepares classes which Maven or an IDE has compiled. The core cannot rewrite a coroutine itself, as a
 * built game carries no bytecode library.
 */
public interface TestPreparation {
    /** Is called for each test engine, before it loads any script. The folders hold the project's classes. */
    void prepare(List<Path> classFolders, ClassLoader loader);
}
