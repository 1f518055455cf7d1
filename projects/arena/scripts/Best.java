import dev.molt.World;

/** The highest score so far, and who made it. */
record Best(String name, int score) {
    static Best saved(World world) {
        return world.storage().readRecord("best", new Best("", 0));
    }

    void save(World world) {
        world.storage().writeRecord("best", this);
    }
}
