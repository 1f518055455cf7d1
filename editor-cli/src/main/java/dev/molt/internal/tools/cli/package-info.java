/** Internal. The molt program's arguments, and the commands that need no running engine. */
@NullMarked
package dev.molt.internal.tools.cli;

import org.jspecify.annotations.NullMarked;
