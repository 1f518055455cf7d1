/**
 * Internal. Notices saves. Events are hints; content hashes are the truth. Begin at {@link Watcher}; {@link SourceTree} reads the
 * files.
 */
@NullMarked
package dev.molt.internal.reload.watch;

import org.jspecify.annotations.NullMarked;
