package dev.molt.internal.core.session;

import java.nio.file.Path;
import java.util.List;

/**
 * A service that rewrites the coroutines in classes which Maven or an IDE has compiled, so that they can wait and
 * resume in a test. It is implemented outside engine-core, so that a built game need not carry a bytecode library.
 */
public interface TestPreparation {
    /** Is called for each test engine, before it loads any script. The folders hold the project's classes. */
    void prepare(List<Path> classFolders, ClassLoader loader);
}
