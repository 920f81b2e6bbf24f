// What the rest of the back end calls. float_unit.cpp has the code.
#pragma once

#include "fail.h"
#include "game.h"
#include "shader.h"

// Imports the functions that an instruction will call, if it is a float instruction.
void declare_markers(Shader& shader, const Instruction& in);

// False if it is no float instruction.
bool translate_float(Shader& shader, const Instruction& in);

// Draws the game's picture at each of the three levels.
void play(Game& game, Gpu& gpu);
