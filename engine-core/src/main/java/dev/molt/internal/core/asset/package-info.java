/** Internal. Files in assets/ that may be missing, broken, or saved while the game runs. */
@NullMarked
package dev.molt.internal.core.asset;

import org.jspecify.annotations.NullMarked;
