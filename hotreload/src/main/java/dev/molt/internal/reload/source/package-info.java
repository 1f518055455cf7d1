/** Internal. Source files as they were read, and messages about places in them. */
@NullMarked
package dev.molt.internal.reload.source;

import org.jspecify.annotations.NullMarked;
