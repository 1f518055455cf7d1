/** Internal. Keeps compiled files between starts. Begin at {@link CompileCache}. */
@NullMarked
package dev.molt.internal.reload.cache;

import org.jspecify.annotations.NullMarked;
