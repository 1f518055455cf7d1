package dev.molt.internal.reload.rename;

/** The old and the new name of a class or field. For a field, both use the current name of its class. */
record Rename(Name from, Name to) {
    /** Updates this rename for a later one, of the same class or field, or of the field's class. */
    Rename followedBy(Rename later) {
        if (later.from.isClass() && !to.isClass() && to.type().equals(later.from.type())) {
            return new Rename(new Name(later.to.type(), from.field()), new Name(later.to.type(), to.field()));
        }
        return to.equals(later.from) ? new Rename(from, later.to) : this;
    }

    @Override
    public String toString() {
        return from + " to " + (to.isClass() ? to : to.field());
    }
}
