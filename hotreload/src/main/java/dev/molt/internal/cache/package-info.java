/** Internal. Keeps compiled files between starts. */
@NullMarked
package dev.molt.internal.cache;

import org.jspecify.annotations.NullMarked;
