/** Internal. Reads from class files what a reload must compare. */
@NullMarked
package dev.molt.internal.reload.bytecode;

import org.jspecify.annotations.NullMarked;
