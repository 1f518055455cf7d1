/** Internal. Scenes as plain data, and their files. */
@NullMarked
package dev.molt.internal.core.scene;

import org.jspecify.annotations.NullMarked;
