/** Internal. Scenes as plain data, and their files. */
@NullMarked
package dev.molt.internal.scene;

import org.jspecify.annotations.NullMarked;
