package dev.molt.internal.reload.bytecode;

/** Where the value that a call has passed to a constructor can still be found. */
public sealed interface ArgumentSource {
    /** A boxed primitive or a string. */
    record Constant(Object value) implements ArgumentSource {}

    /** A {@code static final} field, such as an enum constant. */
    record StaticFinal(FieldName field) implements ArgumentSource {}

    /** The game's libGDX application, of which a program has one. */
    record Application(String className) implements ArgumentSource {}

    /**
     * The argument was {@code this}, as in {@code hud = new Hud(this)}. So it is the <em>owner</em>: the object that
     * called the constructor, and holds the new object in a field.
     */
    record Owner() implements ArgumentSource {}

    /** A field of the owner, which has not been assigned since the call. */
    record OfOwner(FieldName field) implements ArgumentSource {}
}
