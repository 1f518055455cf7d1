/** Internal. Source files as they were read, and messages about places in them. */
@NullMarked
package dev.molt.internal.source;

import org.jspecify.annotations.NullMarked;
