/**
 * Internal. The molt program's arguments, and the commands that need no running engine.
 * Begin at {@code Main}, then {@code MoltCommand}.
 */
@NullMarked
package dev.molt.internal.tools.cli;

import org.jspecify.annotations.NullMarked;
