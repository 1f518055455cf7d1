/** Internal. Notices saves. Events are hints; content hashes are the truth. */
@NullMarked
package dev.molt.internal.reload.watch;

import org.jspecify.annotations.NullMarked;
