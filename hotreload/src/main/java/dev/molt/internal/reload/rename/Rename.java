package dev.molt.internal.reload.rename;

/** The old and the new name of a class or field. For a field, both use the current name of its class. */
record Rename(Name from, Name to) {
    /**
     * Returns this rename combined with a later one. For example, {@code a} to {@code b}, followed by {@code b} to
     * {@code c}, gives {@code a} to {@code c}. If {@code later} renames the class of this rename's field, the result
     * uses the new class name. An unrelated rename changes nothing.
     */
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
