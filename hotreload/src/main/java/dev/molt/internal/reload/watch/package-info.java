/**
 * Internal. Notices saves. File events only say where to look, and a file counts as changed if its content hash
 * differs. Begin at {@link Watcher}; {@link SourceTree} reads the files.
 */
@NullMarked
package dev.molt.internal.reload.watch;

import org.jspecify.annotations.NullMarked;
