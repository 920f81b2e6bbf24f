layout(binding = 0) buffer Data { float value; };
