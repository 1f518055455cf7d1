package dev.molt.kit;

import dev.molt.Component;

/** Shows a picture, or named animations from a sheet. */
public final class Sprite extends Component {}
