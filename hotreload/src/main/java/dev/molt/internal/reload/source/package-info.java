/** Internal. Source files as they were read, and messages about places in them. Begin at {@link SourceFile}. */
@NullMarked
package dev.molt.internal.reload.source;

import org.jspecify.annotations.NullMarked;
