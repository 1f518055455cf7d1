package dev.molt.internal.reload.bytecode;

/**
 * Says where the running game still has the value that was passed as a constructor's argument. A reload needs that
 * value if a new field's set-up code uses the parameter.
 */
public sealed interface ArgumentSource {
    /** The argument was a constant. {@code value} is a boxed primitive or a string. */
    record Constant(Object value) implements ArgumentSource {}

    /** A {@code static final} field, such as an enum constant. */
    record StaticFinal(FieldName field) implements ArgumentSource {}

    /** The argument was the game's libGDX application object, of which a program has only one. */
    record Application(String className) implements ArgumentSource {}

    /**
     * The argument was {@code this}, as in {@code hud = new Hud(this)}. So it is the <em>owner</em>: the object that
     * called the constructor, and holds the new object in a field.
     */
    record Owner() implements ArgumentSource {}

    /**
     * The argument was a field of the object that called the constructor, as {@code board} is in
     * {@code hud = new Hud(board)}, and that field has not been assigned since the call.
     */
    record OfOwner(FieldName field) implements ArgumentSource {}
}
