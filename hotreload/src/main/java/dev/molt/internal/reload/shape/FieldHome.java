package dev.molt.internal.reload.shape;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;

/**
 * Where the values of a source field are stored: in a loaded field, or in cells. A rename does not change that.
 *
 * @param name the field's name when it got this home
 * @param serial zero for a field of the loaded class, and otherwise the number of the patch that gave it cells
 */
public record FieldHome(String name, String descriptor, boolean isStatic, int serial) {
    /** A placeholder which means that the field is where the instruction says: a loaded field of the same name. */
    public static final FieldHome UNMOVED = new FieldHome("", "", false, 0);

    public static FieldHome of(FieldNode field, int serial) {
        return new FieldHome(field.name, field.desc, (field.access & Opcodes.ACC_STATIC) != 0, serial);
    }

    public boolean isInCells() {
        return serial != 0;
    }
}
