package dev.molt.internal.reload;

import java.util.List;

/**
 * The result of one reload. Files are paths such as {@code scripts/game/Door.java}.
 *
 * @param reloaded the files whose running code changed
 * @param patched those of them that kept their classes
 * @param errors everything that still fails to compile or load, including the errors of earlier saves
 */
public record Report(
        List<String> compiled,
        List<String> reloaded,
        List<String> patched,
        List<String> warnings,
        List<String> errors) {}
