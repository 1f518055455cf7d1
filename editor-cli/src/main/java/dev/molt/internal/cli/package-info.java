/** Internal. The molt program's arguments, and the commands that need no running engine. */
@NullMarked
package dev.molt.internal.cli;

import org.jspecify.annotations.NullMarked;
