/** Internal. Keeps compiled files between starts. */
@NullMarked
package dev.molt.internal.reload.cache;

import org.jspecify.annotations.NullMarked;
